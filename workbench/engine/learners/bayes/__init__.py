"""The models of Naive Bayes and of the Bayesian network."""
