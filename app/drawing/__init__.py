"""Fits and colours lines of text for the terminal. Users' text is never read as markup."""
