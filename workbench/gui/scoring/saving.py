"""Asking where to save a model, and saving it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.engine.context import Context
from workbench.engine.evaluation.result import Result
from workbench.engine.storage.endings import MODEL_ENDING
from workbench.engine.storage.models import KEEPS_ROWS, SavedModel, save_model
from workbench.gui.widgets.basics import show_message
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background


def ask_and_save_model(
    parent: QWidget, model: Result | SavedModel, table: str, learner: str, tell: Callable[[str], object] | None = None
) -> None:
    path = ask_save(parent, "Save the model", f"{Path(table).stem} {learner}", {MODEL_ENDING[1:]: "Workbench model"})
    if path is None:
        return
    keeps_rows = False

    def write(context: Context) -> None:
        nonlocal keeps_rows
        keeps_rows = save_model(model, path, context).keeps_rows

    def report() -> None:
        if keeps_rows:
            show_message(parent, "Model saved", f"Saved {path.name}. {KEEPS_ROWS}")
        elif tell:
            tell(f"Saved {path.name}.")

    save_in_background(parent, write, report, announce=path)
