"""What each key does: it asks what it must, then issues a command."""
