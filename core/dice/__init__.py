"""Dice notation: parsing, rolling and exact distributions."""
