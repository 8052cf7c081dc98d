"""The parts of the fight screen. They show the fight and hold none of it."""
