"""The class that counts as positive."""

import numpy as np
from PySide6.QtWidgets import QComboBox

from workbench.engine.evaluation.decisions import Threshold
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.gui.widgets.basics import combo_box


def positive_chooser() -> QComboBox:
    return combo_box("Positive class", "The class that you are looking for. All others count as negative.", letters=8)


def first_positive(result: Result) -> int:
    """The class that the run's threshold is for, or else the rarest."""
    if isinstance(decision := result.pipeline.decision, Threshold):
        return result.classes.index(decision.positive)
    return result.scores.rarest_class if isinstance(result.scores, Scores) else 0


def against_the_rest(confusion: np.ndarray, positive: int) -> np.ndarray:
    """[[TP, FN], [FP, TN]]"""
    hits, actual, predicted = confusion[positive, positive], confusion[positive].sum(), confusion[:, positive].sum()
    return np.array([[hits, actual - hits], [predicted - hits, max(confusion.sum() - actual - predicted + hits, 0)]])
