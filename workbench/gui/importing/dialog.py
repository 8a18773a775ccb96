"""The import dialog: every reading decision, beside what comes of it."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.options import AmbiguousFile, ReadOptions
from workbench.engine.errors import InputError
from workbench.engine.wording import counted
from workbench.gui.importing.form import OptionsForm
from workbench.gui.importing.notes import NotesView
from workbench.gui.importing.preview import Preview
from workbench.gui.jobs import Lane
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import STRETCH, ElidedLabel, button, column, row, scrolled
from workbench.gui.widgets.progress import Progress

_TYPING_PAUSE_MS = 150
# These change which columns there are, so types and roles chosen by name no longer hold.
_LAYOUT_OPTIONS = ("table", "query", "separator", "encoding", "skip_rows", "header", "picture_size")


class ImportDialog(QDialog):
    """The preview is of the whole table, because a column's last cell can change its type."""

    chosen = Signal(object)

    def __init__(
        self, origin: Path | str, options: ReadOptions, parent: QWidget | None = None, fixed_columns: bool = False
    ) -> None:
        """`origin` is a file, or pasted text. With `fixed_columns`, a model decides their types and roles."""
        super().__init__(parent)
        self._origin, self.options = origin, options
        self.setWindowTitle(f"Import {origin.name if isinstance(origin, Path) else 'pasted cells'}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.reading = Lane(self)
        self.form, self.preview, self.notes, self.banner = OptionsForm(options), Preview(), NotesView(), Banner()
        self.preview.choosers.setHidden(fixed_columns)
        self.size_text = ElidedLabel(look="muted")
        self.open_button = button("Open", self.accept, look="primary")
        self.open_button.setDefault(True)
        progress = Progress(self.reading, "Skip the preview")
        progress.stop_button.clicked.connect(lambda: self.open_button.setEnabled(True))
        result = column(self.banner, (self.preview, 1), self.notes)
        foot = row((self.size_text, 1), (progress, 1), button("Cancel", self.reject), self.open_button)
        body = row(scrolled(column(self.form, STRETCH)), (result, 1), spacing=16)
        column((body, 1), foot, on=self, spacing=12).setContentsMargins(16, 16, 16, 12)
        self.notes.hide()
        self.resize(1080, 600)

        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._read)
        self.form.changed.connect(self._take_form)
        self.preview.type_chosen.connect(lambda name, kind: self._set_for_column("types", name, kind))
        self.preview.role_chosen.connect(lambda name, role: self._set_for_column("roles", name, role))
        self.reading.refused.connect(self._show_refusal)
        self.accepted.connect(lambda: self.chosen.emit(self.options))
        self.finished.connect(self._pause.stop)
        self.finished.connect(self.reading.stop)
        self._change(options)

    def _take_form(self) -> None:
        options = self.form.options()
        if all(getattr(options, name) == getattr(self.options, name) for name in _LAYOUT_OPTIONS):
            options = replace(options, types=self.options.types, roles=self.options.roles)
        self._change(options)

    def _set_for_column(self, option: str, name: str, value: str) -> None:
        self._change(self.options.changed(**{option: (*getattr(self.options, option), (name, value))}))

    def _change(self, options: ReadOptions) -> None:
        self.options = options
        self.reading.stop()
        self.open_button.setEnabled(False)
        self._pause.start()

    def _read(self) -> None:
        origin, options = self._origin, self.options

        def read(context: Context) -> Dataset:
            from workbench.engine.data.reading.files import load, load_text

            if isinstance(origin, Path):
                return load(origin, options, context=context)
            return load_text(origin, options, context=context)

        self.reading.start(read, self._show_table)

    def _show_table(self, data: Dataset) -> None:
        self.banner.hide()
        self.form.show_decisions(data.source)
        self.preview.show_table(data)
        self.notes.show_notes(data.notes)
        self.notes.setVisible(bool(data.notes))
        self.size_text.setText(f"{counted(len(data), 'row')}, {counted(len(data.attributes), 'attribute')}")
        self.open_button.setEnabled(True)

    def _show_refusal(self, error: InputError) -> None:
        self.preview.rows.hide()
        self.notes.hide()
        self.size_text.setText("")
        if not isinstance(error, AmbiguousFile):
            self.banner.show_error(error)
            return
        self.banner.show_note(f"{error} Choose on the left.")
        self.form.ask(error)
