"""Saving a run as a report or as code."""
