"""Scoring a file: first how it matches the model, then the answers."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.engine.context import Context
from workbench.engine.data.reading.matching import MissingColumns
from workbench.engine.data.reading.options import AmbiguousFile, ReadOptions
from workbench.engine.data.writing.files import FORMATS
from workbench.engine.errors import InputError
from workbench.engine.storage.models import SavedModel
from workbench.engine.storage.new_files import NewFile, likeliest_column, read_new_file
from workbench.engine.storage.scoring import score_file
from workbench.engine.wording import counted, shortened
from workbench.gui.importing import FILE_FILTERS
from workbench.gui.importing.dialog import ImportDialog
from workbench.gui.importing.notes import NotesView
from workbench.gui.jobs import Lane
from workbench.gui.scoring.columns_panel import ColumnsPanel
from workbench.gui.scoring.scored_view import Listing, ScoredView, listing_of
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import (
    SPACING,
    ElidedLabel,
    button,
    card,
    column,
    combo_box,
    empty_state,
    row,
    splitter,
)
from workbench.gui.widgets.file_dialogs import ask_open, ask_save, save_in_background
from workbench.gui.widgets.progress import Progress


class FilePage(QWidget):
    _path: Path
    _file: NewFile

    def __init__(self, model: SavedModel) -> None:
        super().__init__()
        self._model, self._lane, self.banner = model, Lane(self), Banner()
        self._mapping, self._options, self._open_option = dict[str, str](), ReadOptions(), ""
        self.choose_button = button("Choose a file…", self.choose_file, icon_name="open")
        self.reading_button = button("How to read it…", self._ask_how_to_read)
        self.score_button = button("", self._score, look="primary", icon_name="play")
        self.save_button = button("Save the scored table…", self._save, look="primary", icon_name="save")
        self._name, self.option_chooser = ElidedLabel(look="heading"), combo_box("How to read the file", letters=20)
        self.columns, self.notes, self.scored = ColumnsPanel(model), NotesView(), ScoredView()
        self._matching = card(self.columns)
        self._drop = empty_state(
            "Drop a file here", "Its columns are matched by name, in any order. It needs no class column."
        )
        self._unscored = empty_state("Not scored yet", "Check on the left how the file matches the model.")
        self._answers, self._right = card(self.scored), QStackedWidget()
        for page in (self._drop, self._unscored, self._answers):
            self._right.addWidget(page)
        buttons = self.option_chooser, self.reading_button, self.score_button, self.save_button
        top = row(self.choose_button, (self._name, 1), (Progress(self._lane), 1), *buttons)
        body = splitter((self._matching, 1), (self._right, 2))
        column(top, self.banner, self.notes, (body, 1), on=self).setContentsMargins(0, SPACING, 0, 0)
        self._clear()
        self.reading_button.hide()
        self.columns.mapped.connect(self._map)
        self.option_chooser.textActivated.connect(self._take_option)
        self._lane.refused.connect(self._show_refusal)

    def choose_file(self) -> None:
        if path := ask_open(self, "Choose a file to score", FILE_FILTERS):
            self.open(path)

    def open(self, path: Path) -> None:
        self._path = path
        self._name.setText(path.name)
        self.reading_button.show()
        self._start_over(ReadOptions())

    def _ask_how_to_read(self) -> None:
        dialog = ImportDialog(self._path, self._options, self, fixed_columns=True)
        dialog.chosen.connect(self._start_over)
        dialog.open()

    def _start_over(self, options: ReadOptions) -> None:
        self._mapping, self._options = {}, options
        self._clear()
        self._read()

    def _clear(self) -> None:
        self._right.setCurrentWidget(self._drop)
        for widget in (self._matching, self.option_chooser, self.score_button, self.save_button, self.notes):
            widget.hide()

    def _map(self, attribute: str, column_name: str) -> None:
        self._mapping = self._mapping | {attribute: column_name}
        self._read()

    def _take_option(self, choice: str) -> None:
        self._options = self._options.changed(**{self._open_option: choice})
        self._read()

    def _read(self) -> None:
        model, path, mapping, options = self._model, self._path, self._mapping, self._options
        for widget in (self.score_button, self.save_button, self.banner, self.notes):
            widget.hide()
        if self._right.currentWidget() is self._answers:
            self._right.setCurrentWidget(self._unscored)

        def read(context: Context) -> tuple[NewFile, list[str]]:
            file = read_new_file(model, path, mapping=mapping, options=options, context=context)
            return file, file.notes

        self._lane.start(read, lambda outcome: self._show_file(*outcome))

    def _show_file(self, file: NewFile, notes: list[str]) -> None:
        self._file = file
        self.notes.show_notes(notes)
        self.notes.setVisible(bool(notes))
        self.columns.show_file(file)
        self._show_matching()
        self.score_button.setText(f"Score {counted(len(file.matched.data), 'row')}")
        self.score_button.show()
        self.score_button.setFocus()

    def _show_matching(self) -> None:
        self._matching.show()
        self._right.setCurrentWidget(self._unscored)

    def _show_refusal(self, error: InputError) -> None:
        if isinstance(error, MissingColumns):
            self.banner.show_error(f"{error} If it is there under another name, choose that column below.")
            if like := likeliest_column(error):
                name = error.missing[0]
                self.banner.offer(f"Use “{shortened(like)}” for “{shortened(name)}”", partial(self._map, name, like))
            self.columns.show_columns(error.matched, error.offered, {}, ())
            self._show_matching()
            (self.banner.button if like else self.columns.chooser).setFocus()
        elif isinstance(error, AmbiguousFile):
            self.banner.show_note(f"{error} Choose above.")
            self._open_option = error.option
            self.option_chooser.clear()
            self.option_chooser.setPlaceholderText(f"Choose the {error.option.replace('_', ' ')}")
            self.option_chooser.addItems(error.choices)
            self.option_chooser.show()
        else:
            self.banner.show_error(error)

    def _score(self) -> None:
        file = self._file
        self._lane.start(lambda context: listing_of(score_file(file, context), context), self._show_answers)

    def _show_answers(self, listing: Listing) -> None:
        self.scored.show_listing(listing)
        self._right.setCurrentWidget(self._answers)
        self.score_button.hide()
        self.save_button.show()
        self.save_button.setFocus()

    def _save(self) -> None:
        scored, suffix = self.scored.listing.scored, self._path.suffix.lower()
        # The format that came in is offered first.
        kinds = {ending[1:]: FORMATS[ending] for ending in sorted(FORMATS, key=lambda ending: ending != suffix)}
        if path := ask_save(self, "Save the scored table", f"{self._path.stem} scored", kinds):
            save_in_background(self, partial(scored.save, path), announce=path)
