"""What can be done with the current run."""

from importlib import import_module

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from workbench.gui.session import Session
from workbench.gui.widgets.basics import row, tool_button


class RunActions(QWidget):
    """A row of buttons, or one menu where there is no room for them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        code, everything = QMenu("Export as code", self), QMenu(self)
        self.tree_code = self._action("Tree as Python or SQL…", "exporting", "save_tree_code")
        code.addActions([self._action("Python script…", "exporting", "save_script"), self.tree_code])
        everything.addAction(self._action("Save model…", "scoring", "save_run_model"))
        everything.addAction(self._action("Score new rows…", "scoring", "score_with_run"))
        everything.addAction(self._action("Report…", "exporting", "save_report"))
        everything.addMenu(code)
        self.buttons = {action.text(): QToolButton() for action in everything.actions()}
        self.more, self._spread = tool_button("more", "Save, use or export this run"), QWidget()
        self.more.setMenu(everything)
        self.more.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        for action, button in zip(everything.actions(), self.buttons.values(), strict=True):
            button.setDefaultAction(action)
            button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        row(*self.buttons.values(), on=self._spread, spacing=0)
        row(self._spread, self.more, on=self)

    def fit(self, room: int) -> None:
        fits = self._spread.sizeHint().width() <= room
        self._spread.setVisible(fits)
        self.more.setVisible(not fits)

    def _action(self, text: str, package: str, function: str) -> QAction:
        def act() -> None:
            assert self._session.current_run is not None
            module = import_module(f"workbench.gui.{package}.actions")
            getattr(module, function)(self, self._session.current_run.result)

        action = QAction(text, self)
        action.triggered.connect(act)
        return action
