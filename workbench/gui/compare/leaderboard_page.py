"""Learners side by side on the same folds."""

from typing import Any

from PySide6.QtWidgets import QComboBox, QStackedWidget, QWidget

from workbench.charts.comparisons import roc_overlay, score_intervals
from workbench.engine.comparing.entrants import BASELINE, Entrant
from workbench.engine.comparing.leaderboard import Leaderboard, first_result, is_lopsided, long_waits, rank
from workbench.engine.comparing.measures import measures_for
from workbench.engine.errors import InputError
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.result import Result
from workbench.engine.wording import counted
from workbench.gui.compare.contest import Contest
from workbench.gui.compare.forecast import Estimate, Forecast
from workbench.gui.compare.line_up import LineUp
from workbench.gui.compare.score_lines import ScoreLines
from workbench.gui.jobs import Lane
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import (
    SPACING,
    STRETCH,
    ElidedLabel,
    add_action,
    button,
    card,
    column,
    combo_box,
    empty_state,
    label,
    row,
    scrolled,
    splitter,
)
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.file_dialogs import ask_save, save_in_background
from workbench.gui.widgets.progress import Progress
from workbench.reports.comparisons import TABLE_KINDS, Table, files_table, leaderboard_table, save_table

_LEAST_CHART_LINES = 11
_ALL_FILES = "All files"
_METHOD = (
    "A difference counts as real at 5%, by the corrected resampled t-test, adjusted for the number of pairs. "
    "The best score was picked from several, so it is a little optimistic."
)


class LeaderboardPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.contest, self._drawing = session, Contest(session, self), Lane(self)
        self.board: Leaderboard | None = None
        self._table: Table = []
        # The title of the score that the user chose to rank by, if any.
        self._measure = ""
        self.line_up, self.progress, self.banner = LineUp(session), Progress(self.contest.lane), Banner()
        tip = "Tick a set of learners that suits this table's size, and compare them."
        self.all_button = button("Try them all", self._try_all, tip=tip)
        self.start_button = button("Compare", self.start, look="primary", icon_name="play")
        self.conclusion, self.about = label(look="heading", wrap=True), ElidedLabel(look="muted")
        self.file_box, self.measure_box = combo_box("File", letters=8), combo_box("Score", "The score to rank by.", 13)
        self.lines, self.intervals, self.curves = ScoreLines(), ChartView("Scores"), ChartView("ROC curves")
        self.open_button = button("Open in Classify", self.open_run, tip="Show the chosen learner as a full run.")
        self.stop_button = button("Stop this one", self._stop_chosen, tip="The others carry on.")
        self.export_button = button("Export…", self._export, tip="Save the table as CSV or Markdown.")

        buttons = self.stop_button, self.open_button, self.export_button
        self.file_box.hide()
        self.stop_button.hide()
        table = card(
            column(self.conclusion, self.about, spacing=2),
            row(label("&Rank by", buddy=self.measure_box), self.measure_box, self.file_box, STRETCH, *buttons),
            self.lines,
            label(_METHOD, "muted", wrap=True),
        )
        self._charts = card(row((self.intervals, 1), (self.curves, 1)))
        self.pages, main = QStackedWidget(), QWidget()
        advice = "Tick some and press Compare, or let “Try them all” choose. They are tested on the same folds."
        self.pages.addWidget(empty_state("Which learner suits this table?", advice))
        self.pages.addWidget(scrolled(column(table, (self._charts, 100), STRETCH, spacing=SPACING)))
        self.forecast = Forecast(self._estimate)
        column(column(self.banner, self.forecast, spacing=0), (self.pages, 1), on=main, spacing=2)
        side = card((scrolled(column(self.line_up)), 1), row(self.all_button, (self.start_button, 1)), self.progress)
        column(splitter((side, 0), (main, 1)), on=self).setContentsMargins(0, SPACING, 0, 0)

        add_action(self, "Compare", self.start, "Ctrl+Return", "Ctrl+Enter")
        add_action(self, "Stop", self.contest.lane.stop, "Ctrl+.")
        self.contest.changed.connect(self._show)
        self.contest.lane.refused.connect(self.banner.show_error)
        self.file_box.activated.connect(self._show)
        self.measure_box.activated.connect(self._choose_measure)
        for changed in (self.line_up.changed, session.data_changed):
            changed.connect(self.forecast.refresh)
        self.lines.record_chosen.connect(self._enable_buttons)
        self.lines.activated.connect(self.open_run)
        self._show()

    def start(self) -> None:
        chosen = self.line_up
        self.banner.hide()
        try:
            if not chosen.ticked():
                raise InputError("Tick at least one learner.")
            experiment = self._experiment()
        except InputError as error:
            self.banner.show_error(error)
            return
        self.contest.start(experiment, chosen.ticked(), chosen.other_files, chosen.scheduler.text().strip())

    def open_run(self) -> None:
        if (entrant := self._chosen()) and entrant.result:
            run = next((run for run in self._session.runs if run.result is entrant.result), None)
            self._session.show_run(run) if run else self._session.add_run(entrant.result)
            self._session.run_wanted_in_sight.emit()

    def _experiment(self) -> Experiment:
        return self._session.experiment(BASELINE, self.line_up.method(), self.line_up.seed())

    def _estimate(self) -> Estimate:
        experiment, learners, table = self._experiment(), self.line_up.ticked(), self._session.data
        assert table is not None
        return lambda context: (long_waits(experiment, learners, table, context.threads), None)

    def _choose_measure(self) -> None:
        self._measure = self.measure_box.currentText()
        self._show()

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
            save_in_background(self, lambda _: save_table(table, path), announce=path)

    def _show(self) -> None:
        files = self.contest.files
        self.pages.setCurrentIndex(bool(files))
        if not files:
            return
        _offer(self.file_box, [name for name, _ in files] + [_ALL_FILES] * (len(files) > 1))
        self.file_box.setVisible(len(files) > 1)
        place = self.file_box.currentIndex()
        result = first_result(files[place % len(files)][1])
        _offer(self.measure_box, [measure.title for measure in measures_for(not result or bool(result.classes))])
        self.measure_box.setCurrentIndex(0)
        self.measure_box.setCurrentText(self._measure or ("ROC area" if is_lopsided(result) else ""))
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
        result = first_result(entrants)
        measures = measures_for(not result or bool(result.classes))
        return rank(entrants, next((m.name for m in measures if m.title == self.measure_box.currentText()), ""))

    def _show_board(self, board: Leaderboard, result: Result | None) -> None:
        self.board, self._table = board, leaderboard_table(board)
        self.lines.show_lines(
            self._table, [standing.entrant for standing in board.standings], words=(0, 6), verdict_at=3
        )
        self.conclusion.setText("Comparing…" if self.contest.lane.busy else board.conclusion())
        self.about.setText(_about(result) if result else "")
        self.intervals.show_chart(score_intervals(board) if board.scored else None)
        self.intervals.set_least_lines(max(len(board.standings) + 3, _LEAST_CHART_LINES))
        self.curves.setVisible(not result or bool(result.classes))
        self._drawing.start(lambda context: roc_overlay(board, context), self.curves.show_chart)

    def _enable_buttons(self) -> None:
        entrant = self._chosen()
        self.open_button.setEnabled(bool(entrant and entrant.result))
        self.stop_button.setVisible(self.contest.lane.busy)
        self.export_button.setVisible(not self.contest.lane.busy)
        self.stop_button.setEnabled(bool(entrant and not (entrant.result or entrant.problem)))


def _offer(box: QComboBox, items: list[str]) -> None:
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
