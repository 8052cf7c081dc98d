"""Powers: using one, answering with one, and what one keeps up."""
