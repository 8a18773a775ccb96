"""The small language of conditions and formulas. It is parsed and worked out here, and never run as Python."""

import numpy as np

from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.formula.parsing import written_name, written_text

__all__ = ["rows_where", "written_name", "written_text"]


def rows_where(data: Dataset, condition: str) -> np.ndarray:
    """Which rows are known to meet a condition."""
    from workbench.engine.filters.formula.evaluating import evaluate
    from workbench.engine.filters.formula.values import Sort

    answer, _ = evaluate(data, condition)
    if answer.sort is not Sort.TRUTH:
        raise InputError(f"“{condition}” gives {answer.sort}, not yes or no. Write a comparison, such as age > 30.")
    return answer.cells == 1
