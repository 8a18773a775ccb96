"""Saving and reopening the whole of the work, and getting it back after a crash."""
