"""What the pages of the tab share."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.gui.preprocess.lazy_view import LazyView
from workbench.gui.session import Session
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import SPACING, ElidedLabel, Part, card, row, tool_button
from workbench.gui.widgets.chart import ChartView
from workbench.gui.widgets.progress import Progress


class PlotPage(LazyView):
    # Two variables, to go across and up in the scatter plot.
    pair_chosen = Signal(int, int)

    def __init__(self, session: Session, picture: ChartView, hint: str) -> None:
        super().__init__(session)
        self.picture, self.hint, self.banner = picture, ElidedLabel(hint, "muted"), Banner()
        self.setContentsMargins(0, SPACING, 0, 0)
        self.lane.refused.connect(self.show_refusal)
        session.data_changed.connect(self.invalidate)

    def framed_picture(self, *tools: Part) -> QWidget:
        copy = tool_button("copy", "Copy picture", self.picture.copy)
        save = tool_button("save", "Save picture…", self.picture.save)
        bar = row((self.hint, 1), *tools, copy, save, spacing=4)
        return card(bar, self.banner, (self.picture, 1), Progress(self.lane))

    def show_refusal(self, error: InputError) -> None:
        self.picture.show_chart(None)
        self.banner.show_note(str(error))
        if (remedy := error.remedy) and remedy.step:
            self.banner.offer(remedy.label, partial(self.session.add_step, FILTERS.parse(remedy.step)))
