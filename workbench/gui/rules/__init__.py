"""A model as IF–THEN rules."""
