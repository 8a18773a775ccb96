"""Tables in fixed-width text."""

from collections.abc import Collection, Sequence
from string import ascii_lowercase

import numpy as np

from workbench.engine.wording import count_text


def aligned(rows: Sequence[Sequence[str]], left: Collection[int] = (0,), gap: str = "  ") -> str:
    """Columns are aligned right, apart from those in `left`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        gap.join(cell.ljust(widths[i]) if i in left else cell.rjust(widths[i]) for i, cell in enumerate(row)).rstrip()
        for row in rows
    )


def _letters(index: int) -> str:
    """a, b, ..., z, aa, ab, ..."""
    letters = ""
    while index >= 0:
        letters, index = ascii_lowercase[index % 26] + letters, index // 26 - 1
    return letters


def confusion_text(confusion: np.ndarray, classes: tuple[str, ...]) -> str:
    letters = [_letters(index) for index in range(len(classes))]
    rows = [["", *letters, "  <-- classified as"]]
    for letter, name, counts in zip(letters, classes, confusion.tolist(), strict=True):
        rows.append(["", *(count_text(count).replace(",", "") for count in counts), f"| {letter:>3} = {name}"])
    return aligned(rows, left=(len(letters) + 1,), gap=" ")
