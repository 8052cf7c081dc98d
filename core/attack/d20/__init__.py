"""What the resolutions that roll a d20 have in common."""
