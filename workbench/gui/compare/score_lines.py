"""The leaderboard's table."""

import math
import re
from operator import itemgetter

from workbench.engine.comparing.entrants import Entrant
from workbench.gui.widgets.tables import Field, RecordTable
from workbench.reports.comparisons import Table

_MOST_LINES = 30


def _figure(cell: str) -> float:
    """What a cell sorts by."""
    found = re.match(r"-?[\d,.]+(?:e[+-]\d+)?", cell)
    return float(found[0].replace(",", "")) * (1000 if cell.endswith(" s") else 1) if found else -math.inf


class ScoreLines(RecordTable):
    """Its records are a line's cells, then the line's entrant or None."""

    def __init__(self) -> None:
        super().__init__("Leaderboard", [Field("Learner", itemgetter(0))], wide=None)
        self.setProperty("look", "rows")
        self.setSelectionMode(RecordTable.SelectionMode.SingleSelection)

    def show_lines(
        self, table: Table, entrants: list[Entrant | None], words: tuple[int, ...], verdict_at: int = 0
    ) -> None:
        """`words` are the columns that hold no figures. A last column of verdicts can be brought forward."""

        def field(place: int, title: str) -> Field:
            if place in words:
                return Field(title, itemgetter(place))
            return Field(title, lambda line: (_figure(line[place]), line[place]), itemgetter(1))

        chosen, header = self.current and self.current[0], self.horizontalHeader()
        lines = [(*line, entrant) for line, entrant in zip(table[1:], entrants, strict=True)]
        self.show_table([field(*titled) for titled in enumerate(table[0])], lines)
        for place in range(header.count()):
            header.moveSection(header.visualIndex(place), place)
        if verdict_at:
            header.moveSection(header.count() - 1, verdict_at)
        self.fit_height(_MOST_LINES)
        self.choose(next((line for line in lines if line[0] == chosen), None))
