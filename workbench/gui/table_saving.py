"""File > Save table as."""

from pathlib import Path
from typing import TYPE_CHECKING

from workbench.engine.context import Context
from workbench.engine.data.writing.files import FORMATS, save, unsaved_facts
from workbench.engine.filters.steps import divide_steps
from workbench.engine.wording import counted
from workbench.gui.preparing import prepare
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background

if TYPE_CHECKING:
    from workbench.gui.main_window import MainWindow

_LEAK_WARNING = (
    " Its learned steps were fitted on all rows, so scores from that file would flatter. Test here, with the steps."
)


def save_table(window: "MainWindow") -> None:
    """Save every row after all steps, those that are held back too."""
    work, known = window.session.latest_work(), window.session.prepared
    stem = Path(work.source.name).stem + (" prepared" if work.steps else "")
    path = ask_save(window, "Save table as", stem, {ending.lstrip("."): title for ending, title in FORMATS.items()})
    if path is None:
        return
    message = ""

    def write(context: Context) -> None:
        nonlocal message
        data = prepare(work, None, context, known).data
        save(data, path, context=context)
        warning = _LEAK_WARNING if divide_steps(work.steps)[1] else ""
        message = " ".join([f"Saved {counted(len(data), 'row')} as {path.name}.{warning}", *unsaved_facts(data)])

    save_in_background(window, write, lambda: window.banner.show_note(message))
