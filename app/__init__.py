"""The program: its command line, its terminal screens and the players' page."""

__version__ = "1.2.0"
