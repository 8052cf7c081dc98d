"""Encounter files, fight files and rosters."""
