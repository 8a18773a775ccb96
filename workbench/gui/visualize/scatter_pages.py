"""The scatter plot of two attributes, and that of two principal components."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox

from workbench.charts.summaries import components_chart
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.filters.pca import Projection
from workbench.engine.views.clouds import Cloud
from workbench.engine.views.summaries import components
from workbench.engine.views.variables import Axis, axis_of, has_jittered_numbers, jittered, ranking, variables
from workbench.engine.wording import percent_text
from workbench.gui.session import Session
from workbench.gui.visualize.cloud_page import CloudPage
from workbench.gui.widgets.basics import card, plain_tip
from workbench.gui.widgets.chart import ChartView


class ScatterPage(CloudPage):
    def __init__(self, session: Session) -> None:
        self.jitter = QCheckBox("&Jitter numbers")
        self.jitter.setToolTip(plain_tip("Shakes apart rows with equal numbers. Labels are always shaken apart."))
        super().__init__(session, "Scatter plot", self.jitter)
        # The user's own choice, by name, so that it outlasts a change to the table.
        self._wanted: list[str] = []
        self._listed: Dataset | None = None
        # None until the user decides.
        self._jitters: bool | None = None
        self.jitter.clicked.connect(self._choose_jitter)
        for axis in (self.across, self.up):
            axis.activated.connect(self._remember_axes)

    def show_pair(self, across: int, up: int) -> None:
        self._wanted = [variables(self.data)[variable].name for variable in (across, up)]
        self.picture.show_chart(None)
        self.invalidate()

    def refresh(self) -> None:
        data = self.data

        def show(best: list[int]) -> None:
            self._listed, names = data, [attribute.name for attribute in variables(data)]
            kept = [names.index(name) for name in self._wanted if name in names]
            self.list_axes(names, *(kept if len(kept) == 2 else (best * 2)[:2]))

        self.cloud = self._listed = None
        self.lane.start(lambda context: ranking(data, context)[:2], show)

    def _remember_axes(self) -> None:
        self._wanted = [self.across.currentText(), self.up.currentText()]

    def choose_axes(self) -> None:
        data, x, y, jitter = self._listed, self.across.currentIndex(), self.up.currentIndex(), self._jitters
        if data is not None:
            self.show_cloud(lambda: Cloud(data, *jittered([axis_of(data, x), axis_of(data, y)], jitter)))

    def take_cloud(self, cloud: Cloud) -> None:
        super().take_cloud(cloud)
        if self._jitters is None:
            self.jitter.setChecked(has_jittered_numbers((cloud.x, cloud.y)))

    def _choose_jitter(self, jitters: bool) -> None:
        self._jitters = jitters
        self.choose_axes()


class ComponentsPage(CloudPage):
    def __init__(self, session: Session) -> None:
        self.standardize, self.makeup = QCheckBox("&Standardise first"), ChartView("Variance and loadings")
        self.standardize.setToolTip(plain_tip("Gives each attribute the same say, whatever its units."))
        self.standardize.setChecked(True)
        super().__init__(session, "Principal components", self.standardize, card(self.makeup))
        self._found: tuple[Projection, Dataset] | None = None
        self.standardize.toggled.connect(self.refresh)

    def refresh(self) -> None:
        data, standardize = self.data, self.standardize.isChecked()

        def find(context: Context) -> tuple[Projection, Dataset]:
            projection = components(data, standardize, context)
            return projection, projection.apply(data)

        def show(found: tuple[Projection, Dataset]) -> None:
            self._found, names = found, list(found[0].new_names)
            self.list_axes(names, 0, min(1, len(names) - 1))

        self.cloud = self._found = None
        self.lane.start(find, show)

    def show_refusal(self, error: InputError) -> None:
        super().show_refusal(error)
        self.makeup.show_chart(None)

    def choose_axes(self) -> None:
        if self._found is None:
            return
        (projection, table), x, y = self._found, self.across.currentIndex(), self.up.currentIndex()

        def axis(component: int) -> Axis:
            name, share = projection.new_names[component], projection.variance_shares[component]
            made = axis_of(table, table.inputs.index(table.index(name)))
            return replace(made, attribute=replace(made.attribute, name=f"{name} ({percent_text(share)})"))

        self.makeup.show_chart(components_chart(projection, (x, y)))
        self.show_cloud(lambda: Cloud(table, axis(x), axis(y)))
