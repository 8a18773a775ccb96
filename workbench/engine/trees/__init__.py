"""Decision trees: growing, pruning and predicting, and their text and layout."""
