"""Compiled code for dividing rows."""
