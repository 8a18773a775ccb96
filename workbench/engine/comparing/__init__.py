"""Many learners on the same folds, and which of their differences are real."""
