"""What the learners that scikit-learn fits have in common. Their models keep plain arrays, and predict without it."""
