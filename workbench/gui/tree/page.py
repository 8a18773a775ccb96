"""The tree of a result: small beside the matrix, and large on its own page."""

from PySide6.QtWidgets import QWidget

from workbench.engine.evaluation.result import Result
from workbench.engine.wording import counted
from workbench.gui.classify.page import ResultPage
from workbench.gui.tree.canvas import ZOOM_STEP, TreeCanvas
from workbench.gui.widgets.basics import ElidedLabel, card, column, row, tool_button
from workbench.gui.widgets.legend import Legend


class _TreeCard(QWidget):
    def __init__(self, *extra_buttons: QWidget) -> None:
        super().__init__()
        self.caption, self.legend, self.canvas = ElidedLabel(look="muted"), Legend(), TreeCanvas()
        self.zoom_in = tool_button("zoom-in", "Zoom in (+)", lambda: self.canvas.zoom_by(ZOOM_STEP))
        self.zoom_out = tool_button("zoom-out", "Zoom out (-)", lambda: self.canvas.zoom_by(1 / ZOOM_STEP))
        self.fit = tool_button("fit", "Fit the whole tree (0)", self.canvas.fit)
        bar = row((self.caption, 1), self.zoom_out, self.zoom_in, self.fit, *extra_buttons, spacing=2)
        column(card(bar, (self.canvas, 1), self.legend), on=self)

    def show_result(self, result: Result) -> None:
        tree = result.model.tree  # type: ignore[attr-defined]
        rows = counted(len(result.data), "row")
        self.caption.setText(f"Built on all {rows} · {counted(tree.leaf_count, 'leaf', 'leaves')}")
        self.legend.set_classes(result.classes)
        self.canvas.show_tree(tree)


class TreePreview(_TreeCard):
    def __init__(self) -> None:
        enlarge_button = tool_button("expand", "Open the tree large")
        super().__init__(enlarge_button)
        self.enlarge_button = enlarge_button


class TreePage(ResultPage):
    title = "Tree"

    def __init__(self) -> None:
        super().__init__()
        self.card = _TreeCard()
        column(self.card, on=self)

    @staticmethod
    def suits(result: Result) -> bool:
        return hasattr(result.model, "tree")

    def show_result(self, result: Result) -> None:
        self.card.show_result(result)
