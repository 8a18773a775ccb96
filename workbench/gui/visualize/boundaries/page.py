"""Decision boundaries on two attributes, for one learner or two, with points of the user's own."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.evaluation.boundaries import Plane, empty_plane, plane_of
from workbench.engine.views.summaries import components
from workbench.engine.views.variables import ranking
from workbench.engine.wording import counted
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.session import Session
from workbench.gui.visualize.boundaries.knobs import Knobs
from workbench.gui.visualize.boundaries.pane import BoundaryPane
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import SPACING, STRETCH, card, column, combo_box, label, row, scrolled
from workbench.gui.widgets.legend import Legend
from workbench.gui.widgets.progress import Progress

ATTRIBUTES, COMPONENTS, DRAWING = "Attributes", "Principal components", "My own points"
_ADDING = "A click on the picture, or Enter at its cross, adds a point of the chosen class. With Shift, it removes one."


class BoundaryPage(LazyView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.plane: Plane | None = None
        self._table: Dataset | None = None
        self._drawing, self._changed_points = empty_plane(), False
        self.source = combo_box("Points from", "Where the two axes come from.", letters=17)
        self.source.addItems([ATTRIBUTES, COMPONENTS, DRAWING])
        self.axes = combo_box("Across", letters=10), combo_box("Up", letters=10)
        self.brush = combo_box("A click adds", _ADDING, letters=9)
        self.second = QCheckBox("&Two learners")
        self.panes = BoundaryPane(Knobs("Learner", "j48")), BoundaryPane(Knobs("Second learner", "knn"))
        self.banner, self.legend, self.caption = Banner(), Legend(), label(look="muted", wrap=True)
        self._axis_labels = label("&Across", buddy=self.axes[0]), label("&Up", buddy=self.axes[1])
        axes = self._axis_labels[0], (self.axes[0], 3), self._axis_labels[1], (self.axes[1], 3)
        bar = row(self.source, *axes, STRETCH, label("Click a&dds", buddy=self.brush), self.brush)
        heading = label("&Learner", "heading", buddy=self.panes[0].knobs.chooser)
        side = card(scrolled(column(heading, self.panes[0].knobs, self.second, self.panes[1].knobs, STRETCH)))
        panes = row(*((pane, 1) for pane in self.panes))
        pictures = column(self.banner, Progress(self.lane), (panes, 1), self.legend, spacing=6)
        column(bar, (row(side, (pictures, 1)), 1), self.caption, on=self, spacing=6)
        self.setContentsMargins(0, SPACING, 0, 0)

        for part in (self.panes[1], self.panes[1].knobs):
            part.hide()
            self.second.toggled.connect(part.setVisible)
        self.source.activated.connect(self.refresh)
        self.brush.activated.connect(self._show_cursor)
        self.lane.refused.connect(self._show_refusal)
        session.data_changed.connect(self.invalidate)
        for axis, pane in zip(self.axes, self.panes, strict=True):
            axis.activated.connect(self._choose_axes)
            pane.picture.clicked.connect(self._change_points)

    def refresh(self) -> None:
        data, source = self.data, self.source.currentText()
        for part in (*self.axes, *self._axis_labels):
            part.setEnabled(source != DRAWING)
        if source == DRAWING:
            self.lane.stop()
            self._show_new(self._drawing)
            self.brush.setCurrentIndex(1)
            self._show_cursor()
        else:
            self._show(None)
            self.lane.start(lambda context: _with_ranking(data, source == COMPONENTS, context), self._list_axes)

    def _list_axes(self, ranked: tuple[Dataset, list[int]]) -> None:
        self._table, best = ranked
        names = [attribute.name for attribute in self._table.input_attributes]
        kept = [axis.currentText() for axis in self.axes]
        for axis, name, first in zip(self.axes, kept, best, strict=True):
            axis.clear()
            axis.addItems(names)
            axis.setCurrentIndex(names.index(name) if set(kept) <= set(names) else first)
        self._choose_axes()

    def _choose_axes(self) -> None:
        table, (x, y) = self._table, (axis.currentIndex() for axis in self.axes)
        if table is not None:
            self.lane.start(lambda context: plane_of(table, x, y, context), self._show_new)

    def _show_new(self, plane: Plane) -> None:
        self._changed_points = False
        self.brush.clear()
        self.brush.addItems(["nothing", *plane.table.target.values])
        self.brush.setEnabled(plane.table.target.is_nominal)
        self._show_cursor()
        self.banner.hide()
        self._show(plane)

    def _show(self, plane: Plane | None) -> None:
        self.plane = plane
        self.legend.set_classes(plane.table.target.values if plane else ())
        self.caption.setText(self._caption(plane) if plane else "")
        for pane in self.panes:
            pane.show_plane(plane)

    def _caption(self, plane: Plane) -> str:
        if self.source.currentText() == DRAWING:
            return _ADDING
        x, y = (attribute.name for attribute in plane.table.attributes[:2])
        rows = counted(plane.source_rows, "row")
        rows = f"a random {len(plane.table):,} of the {rows}" if len(plane.table) < plane.source_rows else f"the {rows}"
        caption = (
            f"This model sees only “{x}” and “{y}”, in {rows} that have both. It is not the one that Classify tests."
        )
        if plane.rows_outside:
            caption += f" Beyond the edges: {counted(plane.rows_outside, 'far point')}."
        return caption + " Your changes to the points are for this picture alone." * self._changed_points

    def _show_refusal(self, error: InputError) -> None:
        self._show(None)
        self.banner.show_note(str(error))
        self._table = None
        for axis in self.axes:
            axis.clear()

    def _show_cursor(self) -> None:
        for pane in self.panes:
            pane.picture.setCursor(
                Qt.CursorShape.CrossCursor if self.brush.currentIndex() else Qt.CursorShape.ArrowCursor
            )

    def _change_points(self, x: float, y: float, remove: bool) -> None:
        if self.plane is None or not (remove or self.brush.currentIndex()):
            return
        plane = (
            self.plane.without_point_near(x, y)
            if remove
            else self.plane.with_point(x, y, self.brush.currentIndex() - 1)
        )
        if self.source.currentText() == DRAWING:
            self._drawing = plane
        self._changed_points = True
        self._show(plane)


def _with_ranking(data: Dataset, of_components: bool, context: Context) -> tuple[Dataset, list[int]]:
    """The table to choose axes from, and the two to start with."""
    table = components(data, True, context).apply(data) if of_components else data
    inputs = table.input_attributes
    if len(inputs) < 2:
        raise InputError(f"A boundary needs two inputs. Try “{DRAWING}” to make an example of your own.")
    names = [f"PC{number}" for number in (1, 2)] if of_components else []
    firsts = [place for place, attribute in enumerate(inputs) if attribute.name in names]
    others = sorted(
        (place for place in ranking(table, context) if place < len(inputs)),
        key=lambda place: not inputs[place].is_ordered,
    )
    return table, list(dict.fromkeys([*firsts, *others]))[:2]
