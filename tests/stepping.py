"""Tables of every kind of attribute, and running steps on them."""

import dataclasses
import math

import numpy as np
import pyarrow as pa
from scipy import sparse

from tests.tables import random_table
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.filters import FILTERS
from workbench.engine.filters.columns import spliced
from workbench.engine.filters.steps import fit_steps

WORDS = ["red", "green", "blue", "fast", "slow", "cat", "dog", "fish", "bird", "tree"]


def fitted(data, *steps, seed=1, **options):
    return fit_steps(data, [FILTERS.parse(step) for step in steps], Context(seed=seed), **options)


def after(data, *steps, **options):
    return fitted(data, *steps, **options)[0]


def names(data):
    return [attribute.name for attribute in data.attributes]


def cells(data, name):
    """A column as numbers or as text, with None for missing."""
    index = data.index(name)
    if data.attributes[index].kind is Kind.NUMERIC:
        return [None if math.isnan(number) else number for number in data.columns[index].tolist()]
    return [data.cell_text(row, index) for row in range(len(data))]


def with_texts(data, **columns):
    made = [(Attribute(name, Kind.TEXT), pa.array(texts, pa.large_string())) for name, texts in columns.items()]
    return spliced(data, {}, made)


def with_dates(data, **columns):
    moments = {name: np.array(dates, "datetime64[ms]") - np.datetime64(0, "ms") for name, dates in columns.items()}
    return spliced(data, {}, [(Attribute(n, Kind.DATE), m / np.timedelta64(1, "s")) for n, m in moments.items()])


def mixed_table(seed, rows=120, **options):
    """Numbers x0 to x2, labels c0 and c1, a text `note`, a date `when` and the class `label`."""
    rng = np.random.default_rng(seed)
    notes = [" ".join(rng.choice(WORDS, rng.integers(1, 6))) + f" n{rng.integers(40)}" for _ in range(rows)]
    days = np.datetime64("2020-01-01") + rng.integers(2000, size=rows)
    return with_dates(with_texts(random_table(seed, rows, **options), note=notes), when=days)


def plain(value):
    """A fitted thing or a table in a form that == compares exactly. Anything that could not be saved is refused."""
    if dataclasses.is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if sparse.issparse(value):
        return plain(value.toarray())
    if isinstance(value, np.ndarray):
        assert value.dtype != object
        return repr(value.tolist())
    assert isinstance(value, str | int | float | None)
    return value
