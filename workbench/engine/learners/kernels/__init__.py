"""Compiled loops over sorted inputs, for OneR, RIPPER and Naive Bayes."""
