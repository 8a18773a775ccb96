"""Setting rows aside so thoroughly that not even the lists of nominal values tell of them."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.data.blocks import blocks
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.columns import recoded
from workbench.engine.filters.filter import Transform


@dataclass(frozen=True)
class Relisted(Transform):
    """Each named attribute lists these values first, and any others after them."""

    names: tuple[str, ...]
    values: tuple[tuple[str, ...], ...]

    def apply(self, data: Dataset) -> Dataset:
        attributes, columns = list(data.attributes), [data.columns[i] for i in range(len(data.attributes))]
        for name, first in zip(self.names, self.values, strict=True):
            index = data.index(name)
            codes = {value: code for code, value in enumerate(dict.fromkeys((*first, *attributes[index].values)))}
            columns[index] = recoded(columns[index], [codes[value] for value in attributes[index].values])
            attributes[index] = replace(attributes[index], values=tuple(codes))
        return replace(data, attributes=tuple(attributes), columns=tuple(columns))


def relisted(rest: Dataset) -> tuple[Dataset, tuple[Transform, ...]]:
    """A table as if its file had lacked the rows that are set aside, and what brings other rows into line with it."""
    lists = {}
    for index, attribute in enumerate(rest.attributes if rest.has_rows_set_aside else ()):
        if attribute.is_nominal and not attribute.declared:
            values = tuple(attribute.values[code] for code in _by_first_use(rest.columns[index], len(attribute.values)))
            if values and values != attribute.values:
                lists[attribute.name] = values
    if not lists:
        return rest, ()
    transform = Relisted(tuple(lists), tuple(lists.values()))
    attributes = tuple(replace(a, values=lists.get(a.name, a.values)) for a in rest.attributes)
    return replace(transform.apply(rest), attributes=attributes), (transform,)


def _by_first_use(codes: np.ndarray, size: int) -> list[int]:
    """The codes that occur. All have mostly been met long before the last row."""
    # The last place is the missing code's.
    firsts = np.full(size + 1, len(codes))
    for rows in blocks(len(codes), 10):
        np.minimum.at(firsts, codes[rows], np.arange(*rows.indices(len(codes))))
        if (firsts[:-1] < len(codes)).all():
            break
    return np.argsort(firsts[:-1])[: np.count_nonzero(firsts[:-1] < len(codes))].tolist()
