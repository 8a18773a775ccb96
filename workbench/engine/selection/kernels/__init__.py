"""Compiled loops of attribute selection."""
