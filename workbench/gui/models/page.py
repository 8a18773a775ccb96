"""The result page that shows what a learner learned."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

from PySide6.QtWidgets import QStackedWidget

from workbench.engine.evaluation.result import Result
from workbench.gui.classify.page import ResultPage
from workbench.gui.widgets.basics import column


def _view_module(result: Result) -> str:
    return f"{__package__}.{result.experiment.learner.name.replace('-', '_')}"


class ModelPage(ResultPage):
    title = "Model"

    def __init__(self) -> None:
        super().__init__()
        self._views: dict[type, Any] = {}
        self._stack = QStackedWidget()
        column(self._stack, on=self)

    @property
    def view(self) -> Any:
        return self._stack.currentWidget()

    @staticmethod
    def suits(result: Result) -> bool:
        return find_spec(_view_module(result)) is not None

    def show_result(self, result: Result) -> None:
        kind = import_module(_view_module(result)).View
        if kind not in self._views:
            self._views[kind] = kind()
            self._stack.addWidget(self._views[kind])
        self._stack.setCurrentWidget(self._views[kind])
        self.view.show_result(result)
