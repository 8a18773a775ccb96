"""Every prediction, the most confident errors first."""

from PySide6.QtWidgets import QCheckBox

from workbench.engine.evaluation.result import Result
from workbench.gui.classify.page import ResultPage
from workbench.gui.classify.prediction_list import PredictionList
from workbench.gui.tree.page import TreePage
from workbench.gui.widgets.basics import ElidedLabel, button, card, column, row, tool_button
from workbench.reports.verdicts import tested_rows_text


class PredictionsPage(ResultPage):
    title = "Predictions"

    def __init__(self) -> None:
        super().__init__()
        self.table, self.about = PredictionList(), ElidedLabel(look="muted")
        self.errors_only = QCheckBox("Errors only")
        tip = "Follow the chosen row down the tree that predicted it."
        self.path_button = button(
            "Show its path", lambda: self.page_wanted.emit(TreePage.title, None), look="link", tip=tip
        )
        self.copy_button = tool_button("copy", "Copy the chosen rows, or all of them", self.table.copy)
        self.save_button = tool_button("save", "Save these rows", self.table.save)
        bar = row((self.about, 1), self.path_button, self.errors_only, self.copy_button, self.save_button)
        column(card(bar, (self.table, 1)), on=self)
        self.errors_only.clicked.connect(self._list)
        self.table.prediction_chosen.connect(self.place_chosen)
        self.table.prediction_chosen.connect(self._offer_path)

    def show_result(self, result: Result) -> None:
        self._result = result
        worst = "most confident" if result.classes else "largest"
        self.about.setText(f"From {tested_rows_text(result)}, the {worst} errors first")
        self.errors_only.setVisible(bool(result.classes))
        self._offer_path(None)
        self._list()

    def show_place(self, place: int | None) -> None:
        self.table.mark(place)
        self._offer_path(place)

    def _offer_path(self, place: int | None) -> None:
        self.path_button.setVisible(place is not None and TreePage.suits(self._result))

    def _list(self) -> None:
        self.table.list_rows(self._result, errors_only=self.errors_only.isChecked() and bool(self._result.classes))
