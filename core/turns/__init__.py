"""Who acts when: one strategy for each turn order."""
