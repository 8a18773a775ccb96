"""Asking where to save a model, and saving it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.storage.endings import MODEL_ENDING
from workbench.engine.storage.models import KEEPS_ROWS, SavedModel, save_model
from workbench.gui.widgets.basics import show_message
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background


def ask_and_save_model(parent: QWidget, model: Result | SavedModel, table: str, learner: str) -> None:
    path = ask_save(parent, "Save the model", f"{Path(table).stem} {learner}", {MODEL_ENDING[1:]: "Workbench model"})
    if path is None:
        return
    saved: list[SavedModel] = []

    def warn() -> None:
        if saved[0].keeps_rows:
            show_message(parent, "Model saved", f"Saved {path.name}. {KEEPS_ROWS}")

    save_in_background(parent, lambda context: saved.append(save_model(model, path, context)), warn, announce=path)
