"""Asking for a file, starting in the folder that was used last."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from workbench.engine.context import Context
from workbench.gui.jobs import Lane
from workbench.gui.preferences import last_folder, remember_folder
from workbench.gui.widgets.basics import show_message
from workbench.gui.widgets.notices import Notices

_NOT_IN_NAMES = re.compile(r'[\\/:*?"<>|.\x00-\x1f]')
_MOST_LETTERS = 80


def ask_open(parent: QWidget, title: str, filters: str) -> Path | None:
    return _remembered(QFileDialog.getOpenFileName(parent, title, str(last_folder()), filters)[0])


def ask_folder(parent: QWidget, title: str) -> Path | None:
    return _remembered(QFileDialog.getExistingDirectory(parent, title, str(last_folder())))


def ask_save(parent: QWidget, title: str, stem: str, kinds: dict[str, str]) -> Path | None:
    """`kinds` describes each ending that can be written, such as {"png": "PNG picture"}. The first is the default."""
    endings = {f"{description} (*.{ending})": ending for ending, description in kinds.items()}
    dialog = QFileDialog(parent, title, str(last_folder()), ";;".join(endings))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog adds the ending itself, so that its question about overwriting is about the right file.
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
    dialog.selectFile(_NOT_IN_NAMES.sub(" ", stem)[:_MOST_LETTERS].strip())
    name = ""
    while not name and dialog.exec():
        name = dialog.selectedFiles()[0]
        # The dialog takes the end of "week 1.2" for an ending.
        if Path(name).suffix[1:].lower() not in kinds:
            name += f".{dialog.defaultSuffix()}"
            if Path(name).exists():
                dialog.selectFile(name)
                name = ""
    dialog.deleteLater()
    return _remembered(name)


class SaveLane(Lane):
    """The window waits for these before it closes."""


def save_in_background(
    parent: QWidget,
    save: Callable[[Context], object],
    done: Callable[[], object] = lambda: None,
    announce: Path | None = None,
) -> SaveLane:
    """Run a save on a lane of its own, so that no later job can stop it, and say so if it fails.

    If it succeeds, the window's `Notices` say that the file to `announce` has been saved, and offer to open it.
    """
    window = parent.window()
    notices = next((each for each in window.findChildren(Notices) if each.banner.window() is window), None)

    def saved(_: object) -> None:
        if announce and notices is not None:
            notices.show_saved(announce)
        done()

    lane = SaveLane(window)
    lane.refused.connect(lambda error: show_message(window, "Not saved", str(error)))
    if notices is not None:
        notices.follow(lane)
    lane.start(save, saved)
    lane.busy_changed.connect(lane.deleteLater)
    return lane


def _remembered(name: str) -> Path | None:
    if not name:
        return None
    remember_folder(Path(name).parent)
    return Path(name)
