"""An attack is planned once; the roll, the odds and the forecast all read that plan."""
