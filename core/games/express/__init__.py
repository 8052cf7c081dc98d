"""Superhero Express: sides pick, opposed rolls, and Drama Points."""
