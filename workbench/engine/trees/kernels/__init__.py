"""Compiled code for trees. Nothing here recurses, so a tree may have any depth."""
