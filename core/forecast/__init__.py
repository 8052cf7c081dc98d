"""Plays a fight many times through the real rules."""
