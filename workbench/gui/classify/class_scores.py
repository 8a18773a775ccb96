"""The confusion matrix, and the scores that are made from it."""

import math
from operator import itemgetter

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QSizePolicy, QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import ClassScores, Scores
from workbench.engine.wording import count_text, score_text
from workbench.gui.classify.matrix import MatrixView
from workbench.gui.classify.positive import positive_chooser
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, column, label, plain_tip, row
from workbench.gui.widgets.facts import Fact, Facts
from workbench.gui.widgets.tables import Field, Index, RecordTable
from workbench.reports.explanations import EXPLANATIONS
from workbench.reports.verdicts import tested_rows_text
from workbench.style import class_colour

# Each score's name in the engine, and the cells that it is made from.
_SCORES = {
    "Precision": ("precision", ("TP", "FP")),
    "Recall": ("recall", ("TP", "FN")),
    "Specificity": ("specificity", ("TN", "FP")),
    "F1": ("f1", ("TP", "FP", "FN")),
}
_COLUMNS = {"Precision": "precision", "Recall": "recall", "F1": "f1", "ROC area": "roc_auc"}
_PENDING = math.inf
_CLASS_FIELDS = (
    Field("Class", itemgetter("class"), swatch=itemgetter("colour")),
    Field("Rows", itemgetter("counts"), count_text, EXPLANATIONS["counts"]),
    *(
        Field(
            title, itemgetter(name), lambda score: "…" if score == _PENDING else score_text(score), EXPLANATIONS[name]
        )
        for title, name in _COLUMNS.items()
    ),
)
_CONFUSION_FIELDS = (
    Field("Actual", itemgetter("actual")),
    Field("Taken for", itemgetter("predicted")),
    Field("Rows", itemgetter("count"), count_text),
)
_LEAST_CLASSES_FOR_CONFUSIONS, _MOST_CONFUSIONS = 5, 5


class PositiveScores(Facts):
    """The scores of the positive class. Hovering over one lights its cells in a matrix."""

    def __init__(self, matrix: MatrixView) -> None:
        super().__init__(per_line=len(_SCORES))
        self._matrix = matrix
        self.show_facts([Fact(title, "", EXPLANATIONS[name]) for title, (name, _) in _SCORES.items()])
        self._cells = {plain_tip(EXPLANATIONS[name]): cells for name, cells in _SCORES.values()}
        for part in self.findChildren(QWidget):
            part.installEventFilter(self)

    def show_scores(self, scores: ClassScores, positive: int) -> None:
        for title, (name, _) in _SCORES.items():
            self.values[title].setText(score_text(getattr(scores, name)[positive]))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.Leave):
            self._matrix.light(self._cells[watched.property("toolTip")] if event.type() == QEvent.Type.Enter else ())
        return False


class ClassScoresView(QWidget):
    # An actual class and a predicted one.
    cell_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._lane = Lane(self)
        self.matrix, self.shares, self.positive = MatrixView(), QCheckBox("Shares"), positive_chooser()
        self.positive_scores, self.source = PositiveScores(self.matrix), ElidedLabel(look="muted")
        self.table = RecordTable("Scores for each class", _CLASS_FIELDS)
        self.confusions = RecordTable("Commonest confusions", _CONFUSION_FIELDS, wide=1)
        self._confusions_part = QWidget()
        column(label("Commonest confusions", "heading"), self.confusions, on=self._confusions_part, spacing=2)
        self.shares.setToolTip(plain_tip("Show each cell as a share of the rows that really are of its class."))
        self.matrix.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        heading = row(label("Confusion matrix", "heading"), STRETCH, self.shares)
        positive = row(label("Positive class", "heading", buddy=self.positive), (self.positive, 1))
        counts = column(column(heading, self.source, self.matrix, spacing=2), self._confusions_part, spacing=12)
        scores = column(column(positive, self.positive_scores, spacing=4), self.table, spacing=12)
        self._halves = column(counts, scores, on=self)
        self.shares.toggled.connect(self.matrix.show_shares)
        self.matrix.cell_chosen.connect(self.cell_chosen)
        self.confusions.record_chosen.connect(lambda confusion: self.cell_chosen.emit(confusion["cell"]))
        self.table.setMouseTracking(True)
        self.table.entered.connect(self._light_cells)
        self.table.installEventFilter(self)

    def show_scores(self, result: Result, scores: Scores) -> None:
        self._classes, self._scores = result.classes, scores
        self.source.setText(f"{tested_rows_text(result)} · actual ↓  predicted →")
        self.matrix.show_matrix(result.classes, scores.confusion)
        self.positive.clear()
        self.positive.addItems(result.classes)
        self._list_classes(with_areas=False)
        self._confusions_part.hide()
        self._lane.start(
            lambda _: (scores.commonest_confusions(_MOST_CONFUSIONS), scores.by_class.roc_auc), self._finish
        )

    def set_side_by_side(self, beside: bool) -> None:
        layout = self._halves
        layout.setDirection(layout.Direction.LeftToRight if beside else layout.Direction.TopToBottom)
        layout.setSpacing(32 if beside else 12)
        for half in layout.findChildren(QBoxLayout, options=Qt.FindChildOption.FindDirectChildrenOnly):
            layout.setStretchFactor(half, int(beside))
            layout.setAlignment(half, Qt.AlignmentFlag.AlignTop)

    def show_positive(self, positive: int) -> None:
        self.positive.setCurrentIndex(positive)
        self.matrix.show_positive(positive)
        self.positive_scores.show_scores(self._scores.by_class, positive)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self.matrix.light(())
        return False

    def _light_cells(self, index: Index) -> None:
        code, title = self.table.records.records[index.row()].get("code"), _CLASS_FIELDS[index.column()].title
        self.matrix.light(_SCORES[title][1] if title in _SCORES and code is not None else (), code)

    def _finish(self, found: tuple[list[tuple[int, int, float]], object]) -> None:
        classes, confusions = self._classes, found[0]
        self._list_classes(with_areas=True)
        self.confusions.records.set_records(
            [{"actual": classes[a], "predicted": classes[p], "count": n, "cell": (a, p)} for a, p, n in confusions]
        )
        self.confusions.fit_height(_MOST_CONFUSIONS)
        self._confusions_part.setVisible(bool(confusions) and len(classes) >= _LEAST_CLASSES_FOR_CONFUSIONS)

    def _list_classes(self, with_areas: bool) -> None:
        by_class = self._scores.by_class
        columns = {name: getattr(by_class, name) for name in _COLUMNS.values() if with_areas or name != "roc_auc"}
        blank = {"colour": None, "counts": self._scores.total, "roc_auc": _PENDING}
        records = [
            blank
            | {"class": name, "code": code, "colour": class_colour(code), "counts": by_class.counts[code]}
            | {key: values[code] for key, values in columns.items()}
            for code, name in enumerate(self._classes)
        ]
        averages = [
            blank | {"class": name} | {key: average(values) for key, values in columns.items()}
            for name, average in (("Weighted", by_class.weighted), ("Macro", by_class.macro))
        ]
        self.table.records.set_records(records, averages)
        self.table.fit_height(most_rows=30)
