"""The players' view, in a second terminal and as a web page."""
