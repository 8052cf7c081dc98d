"""A fight's steps, and the file that holds them."""
