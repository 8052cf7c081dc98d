"""The record of a fight: storing its steps, and amending them."""
