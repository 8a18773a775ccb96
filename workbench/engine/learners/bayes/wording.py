"""Tables of the Bayesian models for the text report."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from workbench.engine.learners.bayes.evidence import WordTable
from workbench.engine.wording import counted

# The report stays readable. The Model page has everything.
MOST_LINES = 50
MOST_ATTRIBUTES = 200


def figures(name: str, numbers: Iterable[float], write: Callable[[float], str]) -> list[str]:
    return [f"  {name}", *map(write, numbers)]


def left_out(count: int, shown: int, noun: str) -> list[list[str]]:
    return [[f"  and {counted(count - shown, f'more {noun}')}"]] if count > shown else []


def aligned(lines: Sequence[Sequence[str]]) -> str:
    """Lines with one cell are headings. In the others, names go to the left and figures to the right."""
    widths = np.max([[len(cell) for cell in line] for line in lines if len(line) > 1], axis=0).tolist()

    def written(line: Sequence[str]) -> str:
        cells = [cell.rjust(width) for cell, width in zip(line[1:], widths[1:], strict=False)]
        return "  ".join([line[0].ljust(widths[0]), *cells]).rstrip()

    return "\n".join(map(written, lines))


def words_text(words: WordTable | None, classes: Sequence[str]) -> str:
    if words is None:
        return ""
    lines = [
        f"  {name}: {', '.join(words.words[word] for word in best)}"
        for name, best in zip(classes[:MOST_LINES], words.telling_words(10), strict=False)
    ]
    return "\n".join(["\n", f"The most telling of {counted(len(words.words), 'word')}", *lines])
