"""The files that a GM writes: encounters, the party, rosters and tables."""
