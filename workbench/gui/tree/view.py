"""A drawn tree with its controls."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QMenu, QSpinBox, QToolButton, QWidget

from workbench.drawing.tree_words import title
from workbench.engine.trees.tree import Tree
from workbench.gui.appearance import icon
from workbench.gui.tree.camera import ZOOM_STEP
from workbench.gui.tree.canvas import TreeCanvas
from workbench.gui.tree.exporting import Exporter
from workbench.gui.tree.inspector.paragraph import Paragraph
from workbench.gui.tree.search import SearchBox
from workbench.gui.tree.strips import Breadcrumb, KeyStrip
from workbench.gui.widgets.banner import Banner
from workbench.gui.widgets.basics import add_action, card, column, plain_tip, row, tool_button


class _DepthBox(QSpinBox):
    """Steps from the depth that is in sight, also when that was chosen for the user."""

    def __init__(self) -> None:
        super().__init__(prefix="Depth ")
        self.setSpecialValueText("Auto depth")
        self.setKeyboardTracking(False)
        self.shown_depth = 0
        self.setAccessibleName("Depth")
        self.setToolTip(plain_tip("How many levels of tests to unfold. The tree itself does not change."))

    def stepEnabled(self) -> QSpinBox.StepEnabledFlag:
        flags = QSpinBox.StepEnabledFlag
        return super().stepEnabled() if self.value() else flags.StepUpEnabled | flags.StepDownEnabled

    def stepBy(self, steps: int) -> None:
        self.setValue(self.value() + steps if self.value() else max(self.shown_depth + steps, 1))


class _Tools(QWidget):
    """Two groups of controls: on one line, or on two where they would be cut off."""

    def __init__(self, first: QBoxLayout, second: QBoxLayout) -> None:
        super().__init__()
        self._groups, self._line = (first, second), row((first, 1), second, on=self, spacing=6)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(group.minimumSize().width() for group in self._groups), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        fits = sum(group.minimumSize().width() for group in self._groups) + self._line.spacing() <= self.width()
        self._line.setDirection(QBoxLayout.Direction.LeftToRight if fits else QBoxLayout.Direction.TopToBottom)


class TreeView(QWidget):
    """A card of its own, which is only the caption, the tree and its key if `compact`.

    Nodes are named by their numbers in the Tree, and -1 is none. A folded summary is the node that it stands for, and
    merged leaves are the one of them with most rows.
    """

    node_selected = Signal(int)

    def __init__(self, compact: bool = False) -> None:
        super().__init__()
        # The end of a caption says whether this tree was the one tested, so it wraps and is never cut.
        self.caption, self.canvas = Paragraph("muted"), TreeCanvas()
        self.key, self.breadcrumb = KeyStrip(), Breadcrumb()
        self._explorer = explorer = self.canvas.explorer
        camera = self.canvas.camera
        self.exporter, self.banner = Exporter(self.canvas, explorer, self.caption.text), Banner()
        self.search, self.levels, self.every_node = SearchBox(explorer), _DepthBox(), QCheckBox("Every node")
        self.every_node.setToolTip(plain_tip("Unfold everything, with a leaf for each value, as Weka draws it."))
        self.turn = tool_button("tree-sideways", "Turn the tree", explorer.turn)
        self.zoom_in = tool_button("zoom-in", "Zoom in (+)", lambda: camera.zoom_by(ZOOM_STEP))
        self.zoom_out = tool_button("zoom-out", "Zoom out (-)", lambda: camera.zoom_by(1 / ZOOM_STEP))
        self.fit = tool_button("fit", "Fit all that is unfolded (0)", camera.fit)
        self.export = tool_button("save", "Copy or save the tree")
        self.export.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.export.setMenu(menu := QMenu(self))
        menu.addActions(self.exporter.actions)

        self._bar, zooming = row((self.caption, 1), spacing=4), row(self.zoom_out, self.zoom_in, spacing=2)
        (self._bar if compact else zooming).addWidget(self.fit)
        finding = row((self.search, 1), self.search.tally, self.levels)
        tools = _Tools(finding, row((self.every_node, 1), self.turn, zooming, self.export, spacing=6))
        parts = column(self._bar, tools, self.breadcrumb, self.banner, (self.canvas, 1), self.key, spacing=4)
        column(card((parts, 1), margin=8), on=self)
        tools.setVisible(not compact)
        self.search.tally.hide()

        explorer.arranged.connect(self._follow_scene)
        explorer.node_selected.connect(self.node_selected)
        self.levels.valueChanged.connect(explorer.set_depth)
        self.every_node.toggled.connect(explorer.show_every_node)
        self.breadcrumb.node_chosen.connect(explorer.focus)
        self.exporter.copying.refused.connect(self.banner.show_error)
        self.canvas.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas.customContextMenuRequested.connect(self._offer_menu)
        if not compact:
            find = add_action(self, "Find", self.search.setFocus, QKeySequence.StandardKey.Find)
            find.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def add_to_bar(self, widget: QWidget) -> None:
        """Put a widget of the owner's at the end of the caption's line."""
        self._bar.addWidget(widget)

    @property
    def tree(self) -> Tree | None:
        return self._explorer.arrangement.tree if self._explorer.arrangement else None

    @property
    def selected(self) -> int:
        return self._explorer.selected

    @property
    def selected_nodes(self) -> list[int]:
        """The selected node, with any leaves that are drawn as one with it."""
        scene, node = self._explorer.current_scene, self.selected
        return [] if node < 0 else scene.outline.members(node) if scene else [node]

    @property
    def root_title(self) -> str:
        """Empty until the tree is drawn."""
        scene = self._explorer.current_scene
        return title(scene.tree, scene.root) if scene else ""

    def show_tree(
        self, tree: Tree, test_counts: np.ndarray | None = None, caption: str = "", keep_view: bool = False
    ) -> None:
        """Clears the selection and the lit paths, with no signal. `test_counts` is from `tree.class_counts`."""
        self.caption.setText(caption)
        self.banner.hide()
        self._explorer.show_tree(tree, test_counts, keep_view)
        self.search.search()

    def select(self, node: int) -> None:
        """Unfold the way to a node, highlight it and bring it into sight."""
        self._explorer.select(int(node))

    def light_paths(self, shares: np.ndarray | None) -> None:
        """Show where one row goes, from `tree.row_shares`."""
        self._explorer.light_paths(shares)

    def _follow_scene(self) -> None:
        scene, asked = self._explorer.scene, self._explorer.arrangement
        self.key.show_key(scene)
        self.breadcrumb.show_focus(scene)
        if scene and asked:
            with QSignalBlocker(self.levels), QSignalBlocker(self.every_node):
                self.levels.setMaximum(max(int(scene.tree.depths[-1]), asked.depth))
                self.levels.setValue(asked.depth)
                self.every_node.setChecked(asked.every_node)
            self.levels.shown_depth = int(scene.depths[-1])
            self.turn.setIcon(icon("tree-down" if scene.sideways else "tree-sideways"))
            self.turn.setToolTip(plain_tip("Draw from the top down" if scene.sideways else "Draw from left to right"))

    def _offer_menu(self, point: QPoint) -> None:
        explorer, scene, node = self._explorer, self._explorer.current_scene, self.canvas.node_at(QPointF(point))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        explorer.arranged.connect(menu.close)
        if scene and node >= 0 and not scene.tree.is_leaf[node]:
            menu.addAction("Fold\tSpace" if scene.unfolded[node] else "Unfold\tSpace", lambda: explorer.toggle(node))
            menu.addAction("Unfold all below\tShift+Space", lambda: explorer.toggle(node, all_below=True))
            menu.addAction("Focus on this part\tF", lambda: explorer.focus(node))
            menu.addSeparator()
        menu.addActions(self.exporter.actions)
        menu.popup(self.canvas.mapToGlobal(point))
