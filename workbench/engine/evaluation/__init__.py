"""Ways to test a learner, and the scores that come of them."""
