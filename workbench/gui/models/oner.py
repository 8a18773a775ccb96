"""How OneR chose its attribute. The rule itself is on the Rules page."""

import numpy as np
from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.learners.rule_lists.one_rule import OneRModel
from workbench.engine.wording import count_text, percent_text
from workbench.gui.models.bars import Bars
from workbench.gui.widgets.basics import ElidedLabel, card, column, label
from workbench.gui.widgets.tables import Field, RecordTable

_MOST_LISTED = 5000
_FIELDS = (
    Field("Attribute", lambda line: line[0]),
    Field("Rows right", lambda line: line[1], count_text, "The training rows that this attribute's rule gets right."),
    Field(
        "Share", lambda line: line[2], percent_text, "On the training rows, so it flatters attributes with many values."
    ),
)


class View(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.table = ElidedLabel(look="heading"), RecordTable("Attributes", _FIELDS)
        Bars(self.table, len(_FIELDS) - 1, letters=20)
        note = "OneR makes a rule from each attribute and keeps the one that gets most training rows right."
        column(card(self.heading, label(note, "muted", wrap=True), (self.table, 1)), on=self)

    def show_result(self, result: Result) -> None:
        model = result.model
        assert isinstance(model, OneRModel)
        right, rows = model.candidates_correct, model.covered.sum()
        order = np.argsort(-right, kind="stable")[:_MOST_LISTED].tolist()
        self.heading.setText(f"The best single attribute is “{model.attribute.name}”")
        self.table.records.set_records([(model.candidates[i].name, right[i], right[i] / rows) for i in order])
