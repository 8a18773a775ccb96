"""One learner's picture, which follows its knobs."""

from time import monotonic

from PySide6.QtCore import QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.charts.boundaries import boundary_chart, boundary_frame
from workbench.charts.figures import Chart
from workbench.engine.catalogue import Spec
from workbench.engine.errors import InputError
from workbench.engine.evaluation.boundaries import DRAFT_CELLS, FINE_CELLS, Boundary, Plane, boundary
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import percent_text
from workbench.gui.jobs import Lane
from workbench.gui.visualize.boundaries.knobs import Knobs
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import card, column
from workbench.gui.widgets.pointed_chart import PointedChart, has_shift
from workbench.gui.widgets.progress import Progress

# A picture that has been under way for longer than this is given up when its settings change.
_PATIENCE_SECONDS = 0.3
_AT_REST_MS = 120


class _Picture(PointedChart):
    # Where, and whether Shift was held.
    clicked = Signal(float, float, bool)

    def enter_at(self, place: QPointF, with_shift: bool) -> None:
        if under := self.data_at(place):
            self.clicked.emit(*under[1:], with_shift)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.enter_at(event.position(), has_shift(event))


class BoundaryPane(QWidget):
    """While a slider is on the move, the regions are worked out on a coarser grid."""

    def __init__(self, knobs: Knobs) -> None:
        super().__init__()
        self.knobs, self.picture, self.banner = knobs, _Picture("Decision boundary"), Banner()
        self.found: Boundary | None = None
        self._framed: tuple[Plane, Chart] | None = None
        self._lane, self._started = Lane(self), 0.0
        self._moving = QTimer(self, singleShot=True, interval=_AT_REST_MS)
        self._stale = self._is_draft = False
        column(card(self.banner, (self.picture, 1), Progress(self._lane)), on=self)
        self.knobs.changed.connect(self._follow_knobs)
        self._moving.timeout.connect(self._refine)
        self._lane.refused.connect(self._show_refusal)

    def show_plane(self, plane: Plane | None) -> None:
        self._framed = (plane, boundary_frame(plane)) if plane else None
        self._lane.stop()
        if plane is None:
            self.picture.show_chart(None)
        else:
            self.knobs.suit_class(is_number=not plane.table.target.is_nominal)
        self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stale |= self._lane.busy
        self._lane.stop()

    def _follow_knobs(self) -> None:
        self._ask()
        self._moving.start()

    def _refine(self) -> None:
        if self._is_draft:
            self._ask()

    def _ask(self) -> None:
        self._stale = True
        if not self._lane.busy or monotonic() - self._started > _PATIENCE_SECONDS:
            self._start()

    def _start(self) -> None:
        if not (self._framed and self._stale and self.isVisible()):
            return
        self._stale, self._is_draft, self._started = False, self._moving.isActive(), monotonic()
        plane, spec, cells = self._framed[0], self.knobs.spec(), DRAFT_CELLS if self._is_draft else FINE_CELLS

        def show(found: Boundary) -> None:
            self._show(found, *_title(spec, found, plane))
            self.banner.hide()
            self._start()

        if len(set(plane.table.labels.tolist())) < 2:
            self._show(None, "Points of two classes are needed")
        else:
            self._lane.start(lambda context: boundary(plane, spec, context, cells), show)

    def _show(self, found: Boundary | None, *title: str) -> None:
        self.found = found
        self.picture.show_chart(boundary_chart(*self._framed, found, title) if self._framed else None)

    def _show_refusal(self, error: InputError) -> None:
        self._show(None)
        self.banner.show_error(str(error))
        self._start()


def _title(spec: Spec, found: Boundary, plane: Plane) -> list[str]:
    size, share = found.model.size(), percent_text(found.training_accuracy, 0)
    lines = (
        (LEARNERS[spec.name].short_title, spec.changes_text),
        (f"{share} of its own points right" * plane.table.target.is_nominal, f"{size[0]:,} {size[1]}" if size else ""),
    )
    return [" · ".join(filter(None, line)) for line in lines]
