"""The immutable values that describe an encounter, a fight and its log."""
