"""What a model needs, the steps that it replays, and its test."""

from operator import itemgetter

from PySide6.QtWidgets import QWidget

from workbench.engine.filters.steps import describe_step
from workbench.engine.storage.models import SavedModel
from workbench.engine.storage.ranges import range_text
from workbench.engine.wording import listed, number_text, percent_text, score_text
from workbench.gui.classify.matrix import MatrixView
from workbench.gui.widgets.basics import SPACING, STRETCH, card, column, label, scrolled, splitter
from workbench.gui.widgets.facts import Fact, Facts
from workbench.gui.widgets.tables import Field, RecordTable

_FIGURES = (
    ("accuracy", "Accuracy", percent_text),
    ("balanced_accuracy", "Balanced accuracy", percent_text),
    ("kappa", "Kappa", score_text),
    ("r2", "R²", score_text),
    ("mae", "Mean absolute error", lambda error: number_text(error, 4)),
    ("rmse", "RMSE", lambda error: number_text(error, 4)),
)


class AboutPage(QWidget):
    def __init__(self, model: SavedModel) -> None:
        super().__init__()
        needed, testing = set(model.needed), model.testing
        titles = ("Attribute", "Type", "In training")
        self.needs = RecordTable("Needed attributes", [Field(t, itemgetter(i)) for i, t in enumerate(titles)], wide=2)
        described = zip(model.attributes, model.ranges.tolist(), strict=True)
        self.needs.records.set_records(
            [
                (a.name, a.kind.value, range_text(a, *ends) or listed(a.values, most=12))
                for a, ends in described
                if a.name in needed
            ]
        )
        steps = "\n".join(f"{number}. {describe_step(step)}" for number, step in enumerate(model.steps, 1))
        listing = (label("Its steps", "heading"), scrolled(column(label(steps, wrap=True)))) if steps else ()
        left = card(label("What it needs", "heading"), (self.needs, 1), *listing)

        self.facts, self.matrix = Facts(per_line=3), MatrixView()
        self.facts.show_facts(
            [Fact(title, write(testing.scores[name])) for name, title, write in _FIGURES if name in testing.scores]
        )
        heading = label(f"How it tested: {testing.method}", "heading", wrap=True)
        axes = label("Rows are true classes and columns are predictions.", "muted", wrap=True)
        right = card(heading, self.facts, axes, self.matrix, STRETCH)
        self.matrix.setMinimumHeight(1)
        if testing.confusion is None:
            axes.hide()
            self.matrix.hide()
        else:
            self.matrix.show_matrix(testing.classes, testing.confusion)
        column(splitter((left, 1), (right, 1)), on=self).setContentsMargins(0, SPACING, 0, 0)
