"""Judging the attributes, and turning the choice into a step."""

from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget, QWidget

from workbench.engine.catalogue import Spec
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters import FILTERS
from workbench.engine.filters.select import SELECT
from workbench.engine.filters.steps import describe_step, divide_steps
from workbench.engine.selection.assessing import Assessment, assess
from workbench.gui.jobs import Lane
from workbench.gui.selection.method_panel import MethodPanel
from workbench.gui.selection.standings import StandingsView
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import (
    SPACING,
    STRETCH,
    add_action,
    button,
    card,
    column,
    empty_state,
    label,
    row,
    scrolled,
    splitter,
)
from workbench.gui.widgets.parameter_form import make_editor
from workbench.gui.widgets.progress import Progress

_KEPT_AS = "selection"
# The folds take ten times as long, so a larger table is shown without them first.
_MANY_CELLS = 1_000_000
_OFFER = "“Use these” adds the method as a step, not these names, so each fold of a test chooses for itself."
_IN_USE = "In use as the last step in Preprocess. Each fold of a test chooses for itself."


class _Basis(NamedTuple):
    """All that decides which table is judged."""

    source: Dataset
    steps: tuple[Spec, ...]
    held_rows: np.ndarray

    def matches(self, other: "_Basis") -> bool:
        same_rows = np.array_equal(self.held_rows, other.held_rows)
        return self.source is other.source and self.steps == other.steps and same_rows


def _before_selecting(steps: tuple[Spec, ...]) -> tuple[Spec, ...]:
    """A last `select` step is the one that this tab replaces, so all the attributes before it are judged."""
    return steps[:-1] if steps and steps[-1].name == SELECT.name else steps


class SelectTab(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.lane = session, Lane(self)
        self.found: Assessment | None = None
        self._basis: _Basis | None = None
        self.method, self.progress, self.banner = MethodPanel(session), Progress(self.lane), Banner()
        tip = "Judge the attributes (Ctrl+Enter)."
        self.start_button = button("Rank", self.start, look="primary", tip=tip, icon_name="play")
        self.view, self.note = StandingsView(), label(look="muted", wrap=True)
        top = SELECT.parameter("top")
        self.top_box = make_editor(top).widget
        self.top_label = label(top.label, tip=top.help, buddy=self.top_box)
        self.use_button = button("Use these", self.use, look="primary", tip=_OFFER)

        advice = "Choose a method on the left and start it. Fewer attributes make a model simpler, and often better."
        self.pages, main = QStackedWidget(), QWidget()
        self.pages.addWidget(empty_state("Which attributes matter?", advice))
        self.pages.addWidget(
            card((self.view, 1), self.note, row(STRETCH, self.top_label, self.top_box, self.use_button))
        )
        column(self.banner, (self.pages, 1), on=main)
        side = card((scrolled(column(self.method, STRETCH)), 1), self.start_button, self.progress)
        column(splitter((side, 0), (main, 1)), on=self).setContentsMargins(0, SPACING, 0, 0)

        add_action(self, "Start", self.start, "Ctrl+Return", "Ctrl+Enter")
        add_action(self, "Stop", self.lane.stop, "Ctrl+.")
        self.method.changed.connect(self._name_button)
        self.top_box.valueChanged.connect(self._change_top)
        self.lane.refused.connect(self.banner.show_error)
        self.banner.remedy_wanted.connect(lambda remedy: session.add_step(FILTERS.parse(remedy.step)))
        session.data_changed.connect(self._follow_session)
        self._follow_session()

    def start(self) -> None:
        prepared, basis = self._session.prepared, self._basis
        assert prepared and basis
        step, folds, group = self.method.step(), self.method.folds, self.method.group_box.group
        table, earlier = prepared.edited, divide_steps(basis.steps)[1]

        def judge(count: int) -> None:
            def show(found: Assessment) -> None:
                self._take(found)
                if found.folds < folds:
                    judge(folds)

            self.lane.start(lambda context: assess(table, step, earlier, count, context, group=group), show)

        is_large = len(table) * len(table.attributes) > _MANY_CELLS
        self.banner.hide()
        judge(0 if is_large and FILTERS.settings(step)["by"] != "permutation" else folds)

    def use(self) -> None:
        assert self.found
        step = self.found.step
        self._session.change_steps(lambda steps: (*_before_selecting(steps), step), describe_step(step))

    def _follow_session(self) -> None:
        if (prepared := self._session.prepared) is None:
            return
        steps = prepared.work.steps
        basis = _Basis(prepared.work.source, _before_selecting(steps), prepared.held_rows)
        if not (self._basis and basis.matches(self._basis)):
            self.lane.stop()
            self.banner.hide()
            self._basis, self.found = basis, self._kept_for(basis)
            if self.found:
                self.method.group_box.set_group(self.found.group)
            self._choose_settings(self.found.step if self.found else steps[-1] if steps != basis.steps else None)
        self._show()

    def _kept_for(self, basis: _Basis) -> Assessment | None:
        kept = self._session.kept.get(_KEPT_AS)
        if kept and _Basis(*kept["basis"]).source is not basis.source:
            # The project would otherwise carry a table that has been closed.
            self._session.keep(_KEPT_AS, None)
        return Assessment(**kept["assessment"]) if kept and basis.matches(_Basis(*kept["basis"])) else None

    def _choose_settings(self, step: Spec | None) -> None:
        data = self._session.data
        assert data is not None
        if step:
            self.method.set_step(step)
        elif data.class_index is not None and not data.target.is_nominal:
            self.method.suit_numeric_class()
        # Keeping all of a few attributes would be no selection.
        usual = min(int(SELECT.defaults["top"]), (len(data.input_attributes) + 1) // 2)
        with QSignalBlocker(self.top_box):
            self.top_box.setValue(FILTERS.settings(step)["top"] if step else usual)

    def _take(self, found: Assessment) -> None:
        assert self._basis
        self.found = found if found.measure.is_search else found.with_top(self.top_box.value())
        self._session.keep(_KEPT_AS, {"basis": tuple(self._basis), "assessment": dict(vars(self.found))})
        self._show()

    def _change_top(self) -> None:
        if self.found:
            self._take(self.found)

    def _name_button(self) -> None:
        self.start_button.setText("Search" if self.method.measure.is_search else "Rank")

    def _show(self) -> None:
        self.pages.setCurrentIndex(bool(self.found))
        if self.found:
            self.view.show_assessment(self.found)
            for widget in (self.top_label, self.top_box):
                widget.setVisible(not self.found.measure.is_search)
            in_use = self._session.steps[-1:] == (self.found.step,)
            self.use_button.setEnabled(not in_use)
            self.note.setText(_IN_USE if in_use else _OFFER)
