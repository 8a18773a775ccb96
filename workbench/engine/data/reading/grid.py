"""A table whose cells are still text."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa


@dataclass(frozen=True, eq=False)
class Grid:
    names: Sequence[str]
    # Arrow string arrays of one length.
    columns: Sequence[pa.Array]
    notes: tuple[str, ...] = ()


def unique_names(names: Sequence[str]) -> list[str]:
    """Give blank and repeated names a number."""
    taken, unique = set(names), {}
    for position, name in enumerate(names, 1):
        candidate, copy = name or f"column {position}", 1
        while candidate in unique or (candidate != name and candidate in taken):
            copy += 1
            candidate = f"{name or f'column {position}'} ({copy})"
        unique[candidate] = position
    return list(unique)
