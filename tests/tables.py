"""Tables for tests."""

from dataclasses import replace

import numpy as np

from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Dataset


def table(weights=None, **columns):
    """A table from lists of numbers or words, with None for missing. The last column is the class."""
    attributes, arrays = [], []
    for name, cells in columns.items():
        values = tuple(dict.fromkeys(cell for cell in cells if isinstance(cell, str)))
        attributes.append(Attribute(name, Kind.NOMINAL if values else Kind.NUMERIC, values, declared=True))
        if values:
            codes = {value: code for code, value in enumerate(values)}
            arrays.append(np.array([codes.get(cell, -1) for cell in cells], np.int32))
        else:
            arrays.append(np.array(cells, float))
    data = Dataset.of("made", attributes, arrays, None if weights is None else np.array(weights, float))
    return replace(data, class_index=len(attributes) - 1)


def random_table(seed, rows=200, numeric=3, nominal=2, classes=3, missing=0.0, weighted=False):
    """A table whose class depends, with noise, on its attributes."""
    rng = np.random.default_rng(seed)
    numbers = {f"x{i}": rng.normal(size=rows).round(rng.integers(0, 4)) for i in range(numeric)}
    codes = {f"c{i}": rng.integers(rng.integers(2, 6), size=rows) for i in range(nominal)}
    signal = sum(numbers.values()) + sum(code % 2 for code in codes.values()) + rng.normal(scale=0.7, size=rows)
    labels = np.argsort(np.argsort(signal)) * classes // rows
    columns = {name: column.tolist() for name, column in numbers.items()}
    columns |= {name: [f"v{code}" for code in column] for name, column in codes.items()}
    gaps = {name: rng.random(rows) < missing for name in columns}
    columns = {n: [None if gap else cell for cell, gap in zip(c, gaps[n], strict=True)] for n, c in columns.items()}
    weights = rng.uniform(0.2, 3, rows) if weighted else None
    return table(weights, **columns, label=[f"k{label}" for label in labels])
