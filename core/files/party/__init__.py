"""Writing the heroes back to their party file."""
