"""Runs and trees as code that works outside the window."""
