"""Changing a past step, and playing the later ones again."""
