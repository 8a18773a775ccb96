"""Learners side by side on the same folds."""

import math
import re
from dataclasses import replace
from operator import itemgetter
from typing import Any

from PySide6.QtWidgets import QHeaderView, QStackedWidget, QWidget

from workbench.charts.comparisons import roc_overlay, score_intervals
from workbench.engine.comparing.entrants import BASELINE, Entrant
from workbench.engine.comparing.leaderboard import Leaderboard, rank
from workbench.engine.comparing.measures import measures_for
from workbench.engine.errors import InputError
from workbench.engine.evaluation.result import Result
from workbench.engine.wording import counted
from workbench.gui.compare.contest import Contest
from workbench.gui.compare.line_up import LineUp
from workbench.gui.jobs import Lane
from workbench.gui.session import Session
from workbench.gui.widgets import basics
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import ElidedLabel, button, card, column, combo_box, label, row, splitter
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background
from workbench.gui.widgets.progress import Progress
from workbench.gui.widgets.tables import Field, RecordTable
from workbench.reports.comparisons import TABLE_KINDS, Table, files_table, leaderboard_table, save_table

_ALL_FILES = "All files"
_METHOD = (
    "A difference counts as real at 5%, by the corrected resampled t-test, adjusted for the number of pairs. "
    "The best score was picked from several, so it is a little optimistic."
)


def _figure(cell: str) -> float:
    """What a cell sorts by."""
    found = re.match(r"-?[\d,.]+(?:e[+-]\d+)?", cell)
    return float(found[0].replace(",", "")) * (1000 if cell.endswith(" s") else 1) if found else math.nan


class _Lines(RecordTable):
    """Its records are a line's cells, then the line's entrant or None."""

    def __init__(self) -> None:
        super().__init__("Leaderboard", [Field("Learner", itemgetter(0))])
        self.setProperty("look", "rows")
        self.setSelectionMode(RecordTable.SelectionMode.SingleSelection)
        self.horizontalHeader().setStretchLastSection(True)

    def show_lines(self, table: Table, entrants: list[Entrant | None], words: tuple[int, ...]) -> None:
        def field(place: int, title: str) -> Field:
            if place in words:
                return Field(title, itemgetter(place))
            return Field(title, lambda line: (_figure(line[place]), line[place]), itemgetter(1))

        chosen = self.current and self.current[0]
        self.horizontalHeader().setSortIndicator(-1, self.horizontalHeader().sortIndicatorOrder())
        self.records.fields = [field(*titled) for titled in enumerate(table[0])]
        lines = [(*line, entrant) for line, entrant in zip(table[1:], entrants, strict=True)]
        self.records.set_records(lines)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.choose(next((line for line in lines if line[0] == chosen), None))


class LeaderboardPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.contest, self._drawing = session, Contest(session, self), Lane(self)
        self.board: Leaderboard | None = None
        self._table: Table = []
        self.line_up, self.progress, self.banner = LineUp(session), Progress(self.contest.lane), Banner()
        tip = "Tick a set of learners that suits this table's size, and compare them."
        self.all_button = button("Try them all", self._try_all, tip=tip)
        self.start_button = button("Compare", self.start, look="primary", icon_name="play")
        self.conclusion, self.about = label(look="heading", wrap=True), ElidedLabel(look="muted")
        self.file_box, self.measure_box = combo_box("File"), combo_box("Score", "The score to rank by.", 16)
        self.lines, self.intervals, self.curves = _Lines(), ChartView("Scores"), ChartView("ROC curves")
        self.open_button = button("Open in Classify", self.open_run, tip="Show the chosen learner as a full run.")
        self.stop_button = button("Stop this one", self._stop_chosen, tip="The others carry on.")
        self.export_button = button("Export…", self._export, tip="Save the table as CSV or Markdown.")

        table = card(
            row((column(self.conclusion, self.about, spacing=2), 1), self.file_box, self.measure_box),
            (self.lines, 1),
            row((ElidedLabel(_METHOD, "muted"), 1), self.stop_button, self.open_button, self.export_button),
        )
        self._charts = card(row((self.intervals, 1), (self.curves, 1)))
        self.pages, main = QStackedWidget(), QWidget()
        advice = "Tick some and press Compare, or let “Try them all” choose. They are tested on the same folds."
        self.pages.addWidget(basics.empty_state("Which learner suits this table?", advice))
        self.pages.addWidget(splitter((table, 5), (self._charts, 4), vertical=True))
        column(self.banner, (self.pages, 1), on=main)
        side = card((self.line_up, 1), row(self.all_button, (self.start_button, 1)), self.progress)
        column(splitter((side, 0), (main, 1)), on=self).setContentsMargins(0, basics.SPACING, 0, 0)

        basics.add_action(self, "Compare", self.start, "Ctrl+Return", "Ctrl+Enter")
        basics.add_action(self, "Stop", self.contest.lane.stop, "Ctrl+.")
        self.contest.changed.connect(self._show)
        self.contest.lane.refused.connect(self.banner.show_error)
        self.file_box.activated.connect(self._show)
        self.measure_box.activated.connect(self._show)
        self.lines.record_chosen.connect(self._enable_buttons)
        self.lines.activated.connect(self.open_run)
        self._show()

    def start(self) -> None:
        session, chosen = self._session, self.line_up
        self.banner.hide()
        try:
            if not chosen.ticked():
                raise InputError("Tick at least one learner.")
            experiment = session.experiment(BASELINE, chosen.method(), chosen.seed())
        except InputError as error:
            self.banner.show_error(error)
            return
        if session.hidden_rows:
            experiment = replace(experiment, data=experiment.data.without(session.hidden_rows(experiment.data)))
        self.contest.start(experiment, chosen.ticked(), chosen.other_files, chosen.scheduler.text().strip())

    def open_run(self) -> None:
        if (entrant := self._chosen()) and entrant.result:
            run = next((run for run in self._session.runs if run.result is entrant.result), None)
            self._session.show_run(run) if run else self._session.add_run(entrant.result)
            self._session.run_wanted_in_sight.emit()

    def _try_all(self) -> None:
        self.line_up.tick_sensible()
        self.start()

    def _chosen(self) -> Entrant | None:
        """The best, unless another is selected."""
        lines: list[Any] = self.lines.records.records
        return (self.lines.current or lines[0])[-1] if lines else None

    def _stop_chosen(self) -> None:
        if entrant := self._chosen():
            self.contest.stop_learner(entrant.learner)

    def _export(self) -> None:
        table = self._table
        if path := ask_save(self, "Export the table", "comparison", TABLE_KINDS):
            save_in_background(self, lambda _: save_table(table, path))

    def _show(self) -> None:
        files = self.contest.files
        self.pages.setCurrentIndex(bool(files))
        if not files:
            return
        _offer(self.file_box, [name for name, _ in files] + [_ALL_FILES] * (len(files) > 1))
        self.file_box.setVisible(len(files) > 1)
        place = self.file_box.currentIndex()
        result = _first_result(files[place % len(files)][1])
        _offer(self.measure_box, [measure.title for measure in measures_for(not result or bool(result.classes))])
        self._charts.setVisible(place < len(files))
        if place < len(files):
            self._show_board(self._ranked(files[place][1]), result)
        else:
            self.board, self._table = None, files_table([(name, self._ranked(own)) for name, own in files])
            self.conclusion.setText("A win is a real lead over another learner on one file.")
            self.about.setText(f"The steps apply to {files[0][0]} alone.")
            self.lines.show_lines(self._table, [None] * len(self._table[1:]), words=(0,))
        self._enable_buttons()

    def _ranked(self, entrants: list[Entrant]) -> Leaderboard:
        result = _first_result(entrants)
        measures = measures_for(not result or bool(result.classes))
        return rank(entrants, next((m.name for m in measures if m.title == self.measure_box.currentText()), ""))

    def _show_board(self, board: Leaderboard, result: Result | None) -> None:
        self.board, self._table = board, leaderboard_table(board)
        self.lines.show_lines(self._table, [standing.entrant for standing in board.standings], words=(0, 5, 6))
        self.conclusion.setText("Comparing…" if self.contest.lane.busy else board.conclusion())
        self.about.setText(_about(result) if result else "")
        self.intervals.show_chart(score_intervals(board) if board.scored else None)
        self.curves.setVisible(not result or bool(result.classes))
        self._drawing.start(lambda context: roc_overlay(board, context), self.curves.show_chart)

    def _enable_buttons(self) -> None:
        entrant = self._chosen()
        self.open_button.setEnabled(bool(entrant and entrant.result))
        self.stop_button.setVisible(self.contest.lane.busy)
        self.stop_button.setEnabled(bool(entrant and not (entrant.result or entrant.problem)))


def _first_result(entrants: list[Entrant]) -> Result | None:
    return next((entrant.result for entrant in entrants if entrant.result), None)


def _offer(box: Any, items: list[str]) -> None:
    if items != [box.itemText(place) for place in range(box.count())]:
        box.clear()
        box.addItems(items)


def _about(result: Result) -> str:
    job = result.experiment
    parts = [
        f"{job.data.name}, predicting {result.data.target.name}",
        counted(len(job.steps), "step") * bool(job.steps),
    ]
    parts += ["without the hidden test rows" * job.data.has_rows_set_aside, job.test.title, f"seed {job.seed}"]
    return " · ".join(filter(None, parts))
