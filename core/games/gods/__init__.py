"""Fighting Gods and Winning: Boosts against a fixed Defense, Tiers, and prep."""
