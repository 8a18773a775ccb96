from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from tests.stepping import after, mixed_table
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.selection.assessing import rank


def numbers(column, count=1):
    return Dataset.of("t", [Attribute(f"x{place}", Kind.NUMERIC) for place in range(count)], [column] * count)


def test_pca_refuses_a_table_that_is_both_long_and_wide():
    with pytest.raises(InputError, match="up to 10,000 attributes"):
        after(numbers(np.arange(10_001.0), 10_001), "pca")


def test_too_many_labels_are_refused():
    with pytest.raises(InputError, match="the limit is 100,000"):
        after(numbers(np.arange(100_001.0)), "retype:attributes=x0")


@pytest.mark.parametrize("step", ["one-hot", "balance", "balance:method=smote"])
def test_a_table_that_would_not_fit_in_memory_is_refused(step, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    with pytest.raises(InputError, match="not enough memory"):
        after(mixed_table(0), step)


def test_too_many_folds_are_refused():
    with pytest.raises(InputError, match="at most 100 folds"):
        rank(mixed_table(0), folds=101)
