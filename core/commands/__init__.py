"""The command language: one registry behind parsing, completion, help and the manual."""
