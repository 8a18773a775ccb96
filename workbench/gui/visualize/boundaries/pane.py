"""One learner's picture, which follows its knobs."""

from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from workbench.charts.boundaries import boundary_chart
from workbench.engine.errors import InputError
from workbench.engine.evaluation.boundaries import Boundary, Plane, boundary
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted, percent_text
from workbench.gui.jobs import Lane
from workbench.gui.visualize.boundaries.knobs import Knobs
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import STRETCH, card, column
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.progress import Progress

# A picture that has been under way for longer than this is given up when its settings change.
_PATIENCE_SECONDS = 0.3


class _Picture(ChartView):
    # Where, and whether Shift was held.
    clicked = Signal(float, float, bool)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (under := self.data_at(event.position())):
            self.clicked.emit(*under[1:], bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))


class BoundaryPane(QWidget):
    def __init__(self, learner: str) -> None:
        super().__init__()
        self.found: Boundary | None = None
        self._plane: Plane | None = None
        self._lane, self._stale, self._started = Lane(self), False, 0.0
        self.knobs, self.picture, self.banner = Knobs(learner), _Picture("Decision boundary"), Banner()
        self.controls = QWidget()
        column(self.knobs, Progress(self._lane), STRETCH, on=self.controls, spacing=2)
        # The picture keeps its size as knobs come and go.
        self.controls.setMinimumHeight(round(7.6 * self.fontMetrics().height()))
        column(card(self.banner, (self.picture, 1), self.controls), on=self)
        self.knobs.changed.connect(self._ask)
        self._lane.refused.connect(self._show_refusal)

    def show_plane(self, plane: Plane | None) -> None:
        self._plane = plane
        self._lane.stop()
        if plane is None:
            self.picture.show_chart(None)
        self._ask()

    def showEvent(self, event: QShowEvent) -> None:
        self._start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stale |= self._lane.busy
        self._lane.stop()

    def _ask(self) -> None:
        self._stale = True
        if not self._lane.busy or monotonic() - self._started > _PATIENCE_SECONDS:
            self._start()

    def _start(self) -> None:
        plane, spec = self._plane, self.knobs.spec()
        if not (plane and self._stale and self.isVisible()):
            return

        def show(found: Boundary) -> None:
            title, size = LEARNERS[spec.name].short_title, found.model.size()
            facts = [title, spec.changes_text, counted(size[0], size[1], size[1]) if size else ""]
            if plane.table.target.is_nominal:
                facts.append(f"{percent_text(found.training_accuracy, 0)} of its own points")
            self._show(found, " · ".join(filter(None, facts)))
            self.banner.hide()
            self._start()

        self._stale, self._started = False, monotonic()
        if len(set(plane.table.labels.tolist())) < 2:
            self._show(None, "Points of two classes are needed")
        else:
            self._lane.start(lambda context: boundary(plane, spec, context), show)

    def _show(self, found: Boundary | None, title: str) -> None:
        self.found = found
        self.picture.show_chart(boundary_chart(self._plane, found, title) if self._plane else None)

    def _show_refusal(self, error: InputError) -> None:
        self._show(None, "")
        self.banner.show_error(str(error))
        self._start()
