"""The pages that show several attributes at once."""

from PySide6.QtCore import QPointF, Qt

from workbench.charts.figures import Chart
from workbench.charts.scatters import matrix_chart
from workbench.charts.summaries import box_chart, correlation_chart
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.views.summaries import correlations
from workbench.engine.views.variables import ranking, variables
from workbench.gui.session import Session
from workbench.gui.visualize.attribute_ticks import AttributeTicks
from workbench.gui.visualize.page import PlotPage
from workbench.gui.widgets.basics import column, splitter
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.pointed_chart import PointedChart


class OverviewPage(PlotPage):
    title: str
    advice: str
    # How many attributes are ticked at first, and how many can be.
    usual: int
    most: int
    takes_labels = False
    # It is a grid of unit squares, one for each pair of attributes.
    shows_pairs = True

    def __init__(self, session: Session) -> None:
        super().__init__(session, (PointedChart if self.shows_pairs else ChartView)(self.title), self.advice)
        self.attributes = AttributeTicks(self.most)
        self._offered: dict[str, int] = {}
        self._shown: list[int] = []
        column(splitter((self.attributes, 2), (self.framed_picture(), 9)), on=self)
        self.attributes.changed.connect(self._draw)
        if self.shows_pairs:
            self.picture.setCursor(Qt.CursorShape.PointingHandCursor)
            self.picture.clicked_at.connect(self._open_pair)

    @staticmethod
    def chart(data: Dataset, chosen: list[int], context: Context) -> Chart:
        raise NotImplementedError

    def refresh(self) -> None:
        data, takes_labels = self.data, self.takes_labels

        def offered(context: Context) -> dict[str, int]:
            every = variables(data)
            return {every[v].name: v for v in ranking(data, context) if takes_labels or every[v].is_ordered}

        self._offer({})
        self.picture.show_chart(None)
        self.lane.start(offered, self._show_offered)

    def _offer(self, offered: dict[str, int]) -> None:
        self._offered = offered
        self.attributes.list_names(list(offered))
        self.attributes.setEnabled(bool(offered))

    def _show_offered(self, offered: dict[str, int]) -> None:
        self._offer(offered)
        has_class = self.data.class_index is not None
        target = [self.data.target.name] if has_class and self.data.target.name in offered else []
        inputs = [name for name in offered if name not in target]
        # A numeric class is worth a place among the pairs. A nominal one is already there as colour.
        last = target if target and self.shows_pairs and self.data.target.is_ordered else []
        self.attributes.suggest(inputs[: self.usual - len(last)] + last)
        self.attributes.order.setText("Most informative first" if has_class else "In the table's order")
        self._draw()

    def _draw(self) -> None:
        data, make, ticked = self.data, self.chart, set(self.attributes.ticked)
        chosen = [variable for name, variable in self._offered.items() if name in ticked]

        def show(chart: Chart) -> None:
            self._shown = chosen
            if isinstance(self.picture, PointedChart):
                self.picture.set_steps(len(chosen))
            self.picture.show_chart(chart)

        self.banner.hide()
        if chosen:
            self.lane.start(lambda context: make(data, chosen, context), show)
        else:
            self.lane.stop()
            lack = "Tick the attributes to plot." if self._offered else "This plot needs a numeric attribute."
            self.show_refusal(InputError(lack))

    def _open_pair(self, place: QPointF) -> None:
        found, figure = self.picture.data_at(place), self.picture.figure
        if found and figure and found[0] is figure.axes[0]:
            axes, count = found[0], len(self._shown)
            across, down = found[1], found[2] if axes.yaxis_inverted() else count - found[2]
            x, y = (self._shown[min(max(int(cell), 0), count - 1)] for cell in (across, down))
            # An attribute against itself says nothing, so the diagonal opens it against the class.
            has_class = self.data.class_index is not None
            self.pair_chosen.emit(x, len(self.data.input_attributes) if x == y and has_class else y)


class MatrixPage(OverviewPage):
    title, advice = "Scatter matrix", "Click a plot to open that pair."
    usual, most, takes_labels = 4, 8, True
    chart = staticmethod(matrix_chart)


class BoxPage(OverviewPage):
    title, advice = "Box plots", "Boxes that do not overlap mark an attribute that tells the classes apart."
    usual, most, shows_pairs = 6, 12, False
    chart = staticmethod(box_chart)


class CorrelationPage(OverviewPage):
    title, advice = (
        "Correlations",
        "Pearson's correlation, from all the rows that have both values. Click to see a pair.",
    )
    usual, most = 12, 40

    @staticmethod
    def chart(data: Dataset, chosen: list[int], context: Context) -> Chart:
        every = variables(data)
        return correlation_chart([every[variable].name for variable in chosen], correlations(data, chosen, context))
