"""What happens by itself as a fight goes on: conditions tick, newcomers arrive, triggers fire."""
