"""Logistic regression is shown as linear regression is, with odds ratios."""

from workbench.gui.models.linear import View

__all__ = ["View"]
