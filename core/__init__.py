"""The rules, the commands and the files. Nothing here draws anything."""
