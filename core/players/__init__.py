"""What the players may know. Every surface that they see is drawn from here."""
