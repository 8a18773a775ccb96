"""Painting with QPainter, for the screen and for files alike. No widgets."""
