"""Tables that come with the program; README.md gives their sources."""
