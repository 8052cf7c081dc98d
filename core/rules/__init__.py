"""Everything but an attack that changes a fight, as plain functions over a Play."""
