"""The matrix and the scores, with the drawn tree beside them."""

from operator import itemgetter

from PySide6.QtWidgets import QSizePolicy

from workbench.engine.evaluation.result import Result
from workbench.engine.wording import count_text, percent_text, score_text
from workbench.gui.classify.matrix import MatrixView
from workbench.gui.classify.page import ResultPage
from workbench.gui.tree.page import TreePage, TreePreview
from workbench.gui.widgets.basics import STRETCH, card, column, label, row, scrolled, splitter
from workbench.gui.widgets.facts import Fact, Facts
from workbench.gui.widgets.tables import Field, RecordTable
from workbench.reports.explanations import EXPLANATIONS
from workbench.style import class_colour

_CLASS_SCORES = {"Precision": "precision", "Recall": "recall", "F1": "f1", "ROC area": "roc_auc"}
_CLASS_FIELDS = (
    Field("Class", itemgetter("class"), swatch=itemgetter("colour")),
    Field("Rows", itemgetter("counts"), count_text, EXPLANATIONS["counts"]),
    *(Field(title, itemgetter(name), score_text, EXPLANATIONS[name]) for title, name in _CLASS_SCORES.items()),
)


class OverviewPage(ResultPage):
    title = "Overview"

    def __init__(self) -> None:
        super().__init__()
        self.matrix, self.errors = MatrixView(), Facts(per_line=5)
        self.class_scores = RecordTable("Scores for each class", _CLASS_FIELDS)
        self.matrix.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        heading = row(label("Confusion matrix", "heading"), STRETCH, label("actual ↓   predicted →", "muted"))
        scores = column(
            column(heading, self.matrix),
            column(label("Each class", "heading"), self.class_scores, spacing=2),
            column(label("Errors", "heading"), self.errors, spacing=4),
            STRETCH,
            spacing=16,
        )
        self.tree = TreePreview()
        self.tree.enlarge_button.clicked.connect(lambda: self.page_wanted.emit(TreePage.title))
        column(splitter((card(scrolled(scores)), 4), (self.tree, 5)), on=self)

    def show_result(self, result: Result) -> None:
        scores, by_class = result.scores, result.scores.by_class
        self.matrix.show_matrix(result.classes, scores.confusion)
        columns = {name: getattr(by_class, name) for name in _CLASS_SCORES.values()}
        records = [
            {"class": name, "colour": class_colour(i), "counts": by_class.counts[i]}
            | {key: values[i] for key, values in columns.items()}
            for i, name in enumerate(result.classes)
        ]
        average = {"class": "Weighted", "colour": None, "counts": scores.total}
        self.class_scores.records.set_records(
            records, [average | {k: by_class.weighted(v) for k, v in columns.items()}]
        )
        self.class_scores.fit_height(most_rows=30)
        self.errors.show_facts(
            [
                Fact("Error rate", percent_text(scores.error_rate), EXPLANATIONS["error_rate"]),
                Fact("MAE", score_text(scores.mae, 4), EXPLANATIONS["mae"]),
                Fact("RMSE", score_text(scores.rmse, 4), EXPLANATIONS["rmse"]),
                Fact("RAE", percent_text(scores.rae), EXPLANATIONS["rae"]),
                Fact("RRSE", percent_text(scores.rrse), EXPLANATIONS["rrse"]),
            ]
        )
        self.tree.setVisible(TreePage.suits(result))
        if TreePage.suits(result):
            self.tree.show_result(result)
