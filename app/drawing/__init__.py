"""Drawing by line: only what is visible, and users' text never as markup."""
