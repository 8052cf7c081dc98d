"""The program: its command line, its terminal screens and the players' page."""
