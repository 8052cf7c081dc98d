"""Turns typed data into the sentences that the GM reads."""
