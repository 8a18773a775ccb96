"""Compiled code for the models that scikit-learn fits."""
