"""The compiled neighbour search."""
