"""What the learners that combine many models have in common."""
