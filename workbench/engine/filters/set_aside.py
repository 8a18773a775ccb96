"""Setting rows aside so thoroughly that not even the lists of nominal values tell of them."""

from dataclasses import dataclass, replace

import numpy as np

from workbench.engine.data.dataset import MISSING_CODE, Dataset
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
            new_codes = np.array([*(codes[value] for value in attributes[index].values), MISSING_CODE], np.int32)
            attributes[index], columns[index] = (
                replace(attributes[index], values=tuple(codes)),
                new_codes[columns[index]],
            )
        return replace(data, attributes=tuple(attributes), columns=tuple(columns))


def relisted(rest: Dataset) -> tuple[Dataset, tuple[Transform, ...]]:
    """A table as if its file had lacked the rows that are set aside, and what brings other rows into line with it."""
    lists = {}
    for index, attribute in enumerate(rest.attributes if rest.has_rows_set_aside else ()):
        if attribute.is_nominal and not attribute.declared:
            codes, firsts = np.unique(rest.columns[index], return_index=True)
            values = tuple(attribute.values[code] for code in codes[np.argsort(firsts)] if code != MISSING_CODE)
            if values and values != attribute.values:
                lists[attribute.name] = values
    if not lists:
        return rest, ()
    transform = Relisted(tuple(lists), tuple(lists.values()))
    attributes = tuple(replace(a, values=lists.get(a.name, a.values)) for a in rest.attributes)
    return replace(transform.apply(rest), attributes=attributes), (transform,)
