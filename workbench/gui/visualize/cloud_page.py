"""A page with one scatter plot, in which rows can be selected and a run's errors ringed."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from workbench.charts.figures import Chart
from workbench.charts.scatters import scatter_chart
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.views.clouds import Cloud, Sight, View, tested_rows_of, wrong_rows, zoomed
from workbench.engine.wording import counted, shortened
from workbench.gui.jobs import Lane
from workbench.gui.session import Run, Session
from workbench.gui.visualize.cloud_view import BOX, LASSO, MOVE, ZOOM_STEP, CloudView
from workbench.gui.visualize.page import PlotPage
from workbench.gui.visualize.selected_rows import SelectedRows
from workbench.gui.widgets.basics import STRETCH, column, combo_box, label, row, splitter, tool_button

_NO_ROWS = np.zeros(0, int)
_MOST_WIDENED = 4
_HINT = "Select by dragging, or Shift and arrows. Zoom by scrolling, or + and −."


class CloudPage(PlotPage):
    """A subclass lists the axes in `refresh`, and makes the cloud in `choose_axes`."""

    picture: CloudView

    def __init__(self, session: Session, title: str, option: QWidget, aside: QWidget | None = None) -> None:
        super().__init__(session, CloudView(title), _HINT)
        self.cloud: Cloud | None = None
        self._view: View = ((0, 1), (0, 1))
        self._runs: list[Run] = []
        self._selecting, self._axis_names, self._aside = Lane(self), QStringListModel(self), aside
        self.across, self.up = combo_box("Across", letters=10), combo_box("Up", letters=10)
        self.errors = combo_box("Ring the errors of", "A run that was tested on rows of this table.", letters=10)
        self.selection = SelectedRows(session)
        self.tools, group = {name: QToolButton() for name in (BOX, LASSO, MOVE)}, QButtonGroup(self)
        for name, tool in self.tools.items():
            tool.setText(name)
            tool.setCheckable(True)
            tool.setChecked(name == BOX)
            tool.pressed.connect(partial(self.picture.set_tool, name))
            group.addButton(tool)
        self.zoom_in = tool_button("zoom-in", "Zoom in", lambda: self._zoom(1 / ZOOM_STEP))
        self.zoom_out = tool_button("zoom-out", "Zoom out", lambda: self._zoom(ZOOM_STEP))
        self.fit = tool_button("fit", "Show everything", self._show_everything)
        axes = label("&Across", buddy=self.across), (self.across, 3), label("&Up", buddy=self.up), (self.up, 3)
        bar = row(*axes, option, STRETCH, label("Ring the err&ors of", buddy=self.errors), (self.errors, 2))
        plot = self.framed_picture(*self.tools.values(), self.zoom_in, self.zoom_out, self.fit)
        column(bar, (splitter((plot, 7), *([(aside, 3)] if aside else []), (self.selection, 3)), 1), on=self)

        for axis in (self.across, self.up):
            axis.setModel(self._axis_names)
            axis.view().setProperty("uniformItemSizes", True)
            axis.activated.connect(self.choose_axes)
        self.errors.activated.connect(self._draw)
        self.selection.cleared.connect(lambda: self._select(_NO_ROWS))
        self.picture.outlined.connect(self._select_inside)
        self.picture.row_clicked.connect(
            lambda at, adds: self._select(_NO_ROWS if at is None else np.array([at]), adds)
        )
        self.picture.zoom_asked.connect(self._zoom)
        self.picture.moved.connect(self._move)
        session.data_changed.connect(self._forget_rows)
        session.runs_changed.connect(self._list_runs)
        self._list_runs()

    def choose_axes(self) -> None:
        raise NotImplementedError

    def show_refusal(self, error: InputError) -> None:
        super().show_refusal(error)
        self._axis_names.setStringList([])

    def list_axes(self, names: list[str], across: int, up: int) -> None:
        self._axis_names.setStringList(names)
        self.across.setCurrentIndex(across)
        self.up.setCurrentIndex(up)
        self.choose_axes()

    def show_cloud(self, make: Callable[[], Cloud]) -> None:
        # An outline drawn on the old picture would select other rows in the new one.
        self.cloud = None
        self.picture.show_chart(None)
        self.lane.start(lambda _: make(), self.take_cloud)

    def take_cloud(self, cloud: Cloud) -> None:
        self.cloud, self.picture.table = cloud, self.data
        self.banner.hide()
        self._look_at(cloud.whole)

    def _forget_rows(self) -> None:
        self.cloud = self.picture.sight = self.picture.table = None
        self.picture.show_chart(None)
        self._selecting.stop()
        self._select(_NO_ROWS)
        self._list_runs()

    @property
    def _ringed_run(self) -> Run | None:
        return self._runs[self.errors.currentIndex() - 1] if self.errors.currentIndex() > 0 else None

    def _list_runs(self) -> None:
        chosen, source = self._ringed_run, self.session.source
        self._runs = [run for run in self.session.runs if source is not None and tested_rows_of(run.result, source)]
        self.errors.clear()
        self.errors.addItems(["no run", *(run.name for run in self._runs)])
        self.errors.setEnabled(bool(self._runs))
        self.errors.setCurrentIndex(self._runs.index(chosen) + 1 if chosen in self._runs else 0)
        if chosen and self.cloud:
            self.invalidate()

    def _zoom(self, factor: float, about: tuple[float, float] | None = None) -> None:
        view = zoomed(self._view, factor, about)
        if self.cloud and np.ptp(view[0]) <= _MOST_WIDENED * np.ptp(self.cloud.x.range):
            self._look_at(view)

    def _show_everything(self) -> None:
        if self.cloud:
            self._look_at(self.cloud.whole)

    def _move(self, across: float, up: float) -> None:
        (left, right), (bottom, top) = self._view
        self._look_at(((left + across, right + across), (bottom + up, top + up)))

    def _look_at(self, view: View) -> None:
        self._view = view
        self._draw()

    def _select_inside(self, outline: np.ndarray, adds: bool) -> None:
        if cloud := self.cloud:
            self._selecting.start(partial(cloud.rows_inside, outline), lambda rows: self._select(rows, adds))

    def _select(self, rows: np.ndarray, adds: bool = False) -> None:
        if adds:
            is_selected = np.zeros(len(self.data), bool)
            is_selected[rows] = is_selected[self.selection.rows] = True
            rows = np.flatnonzero(is_selected)
        if self._aside:
            self._aside.setVisible(len(rows) == 0)
        self.selection.show_rows(rows)
        self._draw()

    def _draw(self) -> None:
        cloud, view, selected, run = self.cloud, self._view, self.selection.rows, self._ringed_run
        if cloud is None:
            return

        def work(context: Context) -> tuple[Sight, Chart]:
            sight = cloud.sight(view)
            context.check()
            return sight, scatter_chart(sight, selected, *(_errors(run, cloud.data) if run else (None, "")))

        def show(made: tuple[Sight, Chart]) -> None:
            self.picture.sight = made[0]
            self.picture.show_chart(made[1])

        self.lane.start(work, show)


def _errors(run: Run, data: Dataset) -> tuple[np.ndarray, str]:
    wrong, name = wrong_rows(run.result, data), shortened(run.name, 40)
    which = f"that {name} got wrong" if run.result.classes else f"in the worst tenth of the errors of {name}"
    return wrong, f"Ringed: the {counted(int(wrong.sum()), 'row')} {which}."
