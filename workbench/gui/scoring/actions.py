"""What the menus and drops of the main window can do with models."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.evaluation.result import Result
from workbench.engine.storage.endings import MODEL_ENDING
from workbench.engine.storage.models import SavedModel, as_saved, load_model
from workbench.gui.scoring.saving import ask_and_save_model
from workbench.gui.widgets.file_dialogs import ask_open

if TYPE_CHECKING:
    from workbench.gui.scoring.window import ScoringWindow


def save_run_model(parent: QWidget, result: Result) -> None:
    ask_and_save_model(parent, result, result.experiment.data.name, result.experiment.learner.name)


def score_with_run(parent: QWidget, result: Result) -> "ScoringWindow":
    return _show(parent, result.experiment.data.name, lambda context: as_saved(result, context))


def open_model(parent: QWidget, path: Path) -> "ScoringWindow":
    return _show(parent, path.name, lambda context: load_model(path, context))


def choose_model(parent: QWidget) -> None:
    if path := ask_open(parent, "Open a model", f"Workbench models (*{MODEL_ENDING})"):
        open_model(parent, path)


def _show(parent: QWidget, name: str, get_model: Callable[[Context], SavedModel]) -> "ScoringWindow":
    from workbench.gui.scoring.window import ScoringWindow

    window = ScoringWindow(parent.window(), name, get_model)
    window.show()
    return window
