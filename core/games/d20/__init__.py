"""The d20 game, by the combat rules of the System Reference Document 5.1."""
