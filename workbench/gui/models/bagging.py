"""Bagging is shown as any ensemble is."""

from workbench.gui.models.ensemble import View

__all__ = ["View"]
