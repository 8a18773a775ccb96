"""What can be done with the current run."""

from importlib import import_module

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from workbench.gui.session import Session


class RunActions(QToolBar):
    """A toolbar, so that what does not fit goes into a menu."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setAccessibleName("What to do with this run")
        self.save_model = self._action("Save model…", "scoring", "save_run_model")
        self.score = self._action("Score new rows…", "scoring", "score_with_run")
        self.report = self._action("Report…", "exporting", "save_report")
        self.script = self._action("Python script…", "exporting", "save_script")
        self.tree_code = self._action("Tree as Python or SQL…", "exporting", "save_tree_code")
        code = QMenu("Export as code", self)
        code.addActions([self.script, self.tree_code])
        self.addActions([self.save_model, self.score, self.report, code.menuAction()])
        opener = self.widgetForAction(code.menuAction())
        assert isinstance(opener, QToolButton)
        opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)

    def _action(self, text: str, package: str, function: str) -> QAction:
        def act() -> None:
            assert self._session.current_run is not None
            module = import_module(f"workbench.gui.{package}.actions")
            getattr(module, function)(self, self._session.current_run.result)

        action = QAction(text, self)
        action.setIconText(text)
        action.triggered.connect(act)
        return action
