"""Which of a file's columns stands for each attribute, with a way to choose another."""

from collections.abc import Container, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHeaderView, QWidget

from workbench.engine.storage.models import SavedModel
from workbench.engine.storage.new_files import NewFile
from workbench.gui.appearance import theme
from workbench.gui.widgets.basics import ElidedLabel, column, combo_box, row
from workbench.gui.widgets.tables import Field, RecordTable


class _Line(NamedTuple):
    attribute: str
    column: str
    remark: str
    # The name of a colour in the theme.
    colour: str


class ColumnsPanel(QWidget):
    # An attribute, and the column that the user chose for it.
    mapped = Signal(str, str)

    def __init__(self, model: SavedModel) -> None:
        super().__init__()
        self._model = model
        fields = (
            Field("Model needs", attrgetter("attribute"), swatch=lambda line: getattr(theme(), line.colour)),
            Field("File's column", attrgetter("column")),
            Field("Found", attrgetter("remark")),
        )
        self.table = RecordTable("Matched columns", fields)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self._asking, self.chooser = ElidedLabel(), combo_box("The file's column for this attribute")
        self.chooser.setPlaceholderText("Choose a column")
        column((self.table, 1), row((self._asking, 1), (self.chooser, 1)), on=self)
        self.table.record_chosen.connect(self._ask_about)
        self.chooser.textActivated.connect(lambda name: self.mapped.emit(self.table.current.attribute, name))

    def show_file(self, file: NewFile) -> None:
        matched, oddities = file.matched, dict[str, list[str]]()
        counts = [(name, sum(tally.values()), "unseen") for name, tally in file.unseen.items()]
        counts += [(name, sum(tally.values()), "unreadable") for name, tally in matched.unreadable.items()]
        counts += [(name, rows, "far out") for name, (rows, _) in file.far.items()]
        for name, rows, what in [*counts, *((name, rows, "missing") for name, rows in file.gaps.items())]:
            oddities.setdefault(name, []).append(f"{rows:,} {what}")
        # A few gaps are usual.
        doubtful = {name for name, *_ in counts} | {name for name, n in file.gaps.items() if 2 * n > len(matched.data)}
        remarks = {name: ", ".join(own) for name, own in oddities.items()}
        self.show_columns(matched.columns, matched.names, remarks, doubtful)

    def show_columns(
        self, matched: Mapping[str, str], offered: Sequence[str], remarks: Mapping[str, str], doubtful: Container[str]
    ) -> None:
        """What needs attention comes first."""
        needed = dict.fromkeys(self._model.needed)

        def line(name: str) -> _Line:
            if name not in matched:
                return _Line(name, "", *(("not there", "bad") if name in needed else ("no true class", "muted")))
            remark = remarks.get(name, "matched" if name in needed else "true class")
            return _Line(name, matched[name], remark, "caution" if name in doubtful else "good")

        lines = map(line, needed | dict.fromkeys(sorted(self._model.class_sources)))
        ordered = sorted(lines, key=lambda line: (line.colour != "bad", line.colour != "caution"))
        self.chooser.clear()
        self.chooser.addItems(offered)
        self.table.records.set_records(ordered)
        self.table.choose(ordered[0])

    def _ask_about(self, line: _Line) -> None:
        self._asking.setText(f"Read “{line.attribute}” from")
        self.chooser.setCurrentIndex(self.chooser.findText(line.column))
