"""The result page that shows what a learner learned."""

from importlib import import_module
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from workbench.engine.evaluation.result import Result
from workbench.gui.classify.page import ResultPage
from workbench.gui.tree.shown import Shown, final_fold
from workbench.gui.widgets.basics import ElidedLabel, column, tall


class ModelPage(ResultPage):
    title = "Model"

    def __init__(self) -> None:
        super().__init__()
        self._views: dict[type, Any] = {}
        self.caption, self._stack = ElidedLabel(look="muted"), QStackedWidget()
        self.caption.setIndent(4)
        column(self.caption, (tall(self._stack), 1), on=self, spacing=4)

    @property
    def view(self) -> Any:
        return self._stack.currentWidget()

    @staticmethod
    def suits(result: Result) -> bool:
        return bool(result.model.view)

    def show_result(self, result: Result) -> None:
        kind = import_module(f"{__package__}.{result.model.view}").View
        if kind not in self._views:
            self._views[kind] = kind()
            self._stack.addWidget(self._views[kind])
        self._stack.setCurrentWidget(self._views[kind])
        self.caption.setText(Shown(result, final_fold(result), result.pipeline).caption)
        # Neighbours come from the model that tested the chosen row, and their view says which that is.
        self.caption.setVisible(result.model.view != "knn")
        self.view.show_result(result)
