"""What can be done with the current run, for the Model menu and for the buttons beside the pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from workbench.gui.session import Session
from workbench.gui.widgets.basics import row, tool_button

if TYPE_CHECKING:
    from workbench.engine.evaluation.result import Result


class Offered(NamedTuple):
    save_model: QAction
    score_rows: QAction
    report: QAction
    script: QAction
    tree_code: QAction


def run_actions(owner: QWidget, session: Session) -> Offered:
    """Each is enabled while the run suits it. The menu is made at launch, so the engine loads on a click."""

    def save_model(result: "Result") -> None:
        from workbench.gui.scoring.actions import save_run_model

        save_run_model(owner, result)

    def score_rows(result: "Result") -> None:
        from workbench.gui.scoring.actions import score_with_run

        score_with_run(owner, result)

    def report(result: "Result") -> None:
        from workbench.gui.exporting.actions import choose_runs_to_report

        choose_runs_to_report(owner, session)

    def script(result: "Result") -> None:
        from workbench.gui.exporting.actions import save_script

        save_script(owner, result)

    def tree_code(result: "Result") -> None:
        from workbench.gui.exporting.actions import save_tree_code

        save_tree_code(owner, result)

    def action(text: str, act: Callable[["Result"], None]) -> QAction:
        def act_on_run() -> None:
            assert session.current_run is not None
            act(session.current_run.result)

        made = QAction(text, owner)
        made.triggered.connect(act_on_run)
        return made

    offered = Offered(
        action("&Save model…", save_model),
        action("Score &new rows…", score_rows),
        action("Save &report…", report),
        action("Save &Python script…", script),
        action("Save &tree as Python or SQL…", tree_code),
    )

    def enable() -> None:
        run = session.current_run
        for each in offered:
            each.setEnabled(run is not None and (each is not offered.tree_code or hasattr(run.result.model, "tree")))

    session.current_run_changed.connect(enable)
    enable()
    return offered


class RunActions(QWidget):
    """A row of buttons, or one menu where there is no room for them."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        offered = run_actions(self, session)
        offered.report.setIconText("Report")
        code, everything = QMenu("Export as code", self), QMenu(self)
        code.addActions([offered.script, offered.tree_code])
        everything.addActions([offered.save_model, offered.score_rows, offered.report])
        everything.addMenu(code)
        self.buttons = {action.text().replace("&", ""): QToolButton() for action in everything.actions()}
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
