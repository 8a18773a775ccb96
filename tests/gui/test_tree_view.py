import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QImage, QPainter, QWheelEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from benchmarks.made_trees import bushy, fan, made_tree
from tests.gui.driver import Driver
from tests.tables import table
from workbench import engine
from workbench.drawing.tree_opening import LEGIBLE_ZOOM
from workbench.drawing.tree_painter import paint_tree
from workbench.gui.appearance import appearance, theme
from workbench.gui.tree import exporting
from workbench.gui.tree.camera import DETAIL_ZOOM, READABLE_ZOOM
from workbench.gui.tree.view import TreeView

Key = Qt.Key


def j48(data, spec="j48"):
    return engine.classify(data, spec, test=engine.TrainingSet()).model.tree


@pytest.fixture(scope="module")
def tree(credit):
    return j48(credit)


class User(Driver):
    def __init__(self, view, qtbot):
        self.qtbot = qtbot
        self.view, self.canvas, self.camera, self.heard = view, view.canvas, view.canvas.camera, []
        view.node_selected.connect(self.heard.append)

    @property
    def scene(self):
        return self.canvas.scene

    def settle(self):
        super().settle()
        self.qtbot.waitUntil(lambda: not self.camera.gliding)

    def click(self, widget):
        super().click(widget)
        self.settle()

    def show(self, tree, **options):
        self.view.show_tree(tree, **options)
        self.settle()

    def box(self, node):
        assert self.scene.place_of(node) >= 0
        return self.camera.to_screen().mapRect(self.scene.box(self.scene.place_of(node)))

    def reads(self, node):
        return QRectF(self.canvas.rect()).contains(self.box(node)) and self.camera.zoom >= READABLE_ZOOM

    def click_at(self, point):
        self.qtbot.mouseClick(self.canvas, Qt.MouseButton.LeftButton, pos=point.toPoint())
        self.settle()

    def press(self, *keys, on=None):
        for key in keys:
            self.qtbot.keyClick(on or self.canvas, key)
            self.settle()

    def first_folded(self):
        return int(self.scene.nodes[self.scene.folded][0])


@pytest.fixture
def user(qtbot, tree):
    appearance().scheme, appearance().text_scale = "light", 1.0
    appearance().apply()
    view = TreeView()
    qtbot.addWidget(view)
    view.resize(650, 450)
    view.show()
    user = User(view, qtbot)
    user.show(tree, caption="Built on all 690 rows")
    return user


def test_it_opens_whole_in_sight_and_fills_a_larger_room(user):
    assert user.view.root_title == "no prior default" and user.camera.zoom >= LEGIBLE_ZOOM
    assert all(map(user.reads, user.scene.nodes)) and user.scene.folded.any() and not user.canvas.minimap.isVisible()
    user.view.resize(1500, 1000)
    user.settle()
    assert all(map(user.reads, user.scene.nodes)) and not user.scene.folded.any()


@pytest.mark.parametrize("which", ["leaf", "folded"])
def test_the_selected_node_stays_in_sight_when_the_room_shrinks(user, which):
    ends = user.scene.folded if which == "folded" else user.view.tree.is_leaf[user.scene.nodes]
    node = int(user.scene.nodes[ends][-1])
    user.click_at(user.box(node).center())
    user.view.resize(650, 260)
    user.settle()
    assert user.reads(node)


def test_a_hidden_view_waits_until_it_is_shown(user, tree):
    user.view.hide()
    user.show(made_tree(bushy(300)))
    user.view.select(299)
    assert user.scene is None
    user.view.show()
    user.settle()
    assert user.reads(299)


def test_a_click_unfolds_in_place_and_the_handle_folds_again(user, tree):
    node = user.first_folded()
    user.camera.centre_on(user.scene.box(user.scene.place_of(node)).center())
    before, size = user.box(node), len(user.scene)
    user.click_at(before.center())
    assert user.heard == [node] and len(user.scene) > size
    assert user.box(node).center().x() == pytest.approx(before.center().x(), abs=1)
    assert user.box(node).top() == pytest.approx(before.top(), abs=1)
    user.qtbot.mouseMove(user.canvas, user.box(node).center().toPoint())
    user.click_at(user.canvas.fold_handle())
    assert len(user.scene) == size
    user.click_at(QPointF(2, 2))
    assert user.heard == [node, -1]


def test_branches_that_open_out_of_sight_are_brought_in(user, tree):
    node = int(user.scene.nodes[user.scene.folded][-1])
    user.click_at(user.box(node).center())
    assert all(map(user.reads, user.scene.nodes[user.scene.children(user.scene.place_of(node))])) and user.reads(node)


def test_any_node_can_be_selected_and_read(user, tree):
    for node in [*np.flatnonzero(tree.is_empty)[:2], len(tree) - 1, 1]:
        user.view.select(node)
        user.settle()
        marks = user.canvas.explorer.marks
        assert user.reads(node) and user.heard[-1] == node and node in user.view.selected_nodes
        assert marks.path == {user.scene.place_of(step) for step in tree.path(node)}


def test_a_row_with_a_missing_value_lights_several_paths(user, tree, credit):
    shares = tree.row_shares(credit, int(np.flatnonzero(tree.main_leaves(credit)[1])[0]))
    plain = user.canvas.grab().toImage()
    user.view.light_paths(shares)
    user.settle()
    lit = [share for place, share in user.canvas.explorer.marks.shares.items() if not user.scene.child_count[place]]
    assert len(lit) > 1 and sum(lit) == pytest.approx(1) and user.reads(int(np.argmax(shares * tree.is_leaf)))
    assert user.canvas.grab().toImage() != plain
    user.view.light_paths(None)
    assert not user.canvas.explorer.marks.shares


@pytest.mark.parametrize(("turns", "keys"), [(0, "Down Right Up"), (1, "Right Down Left")])
def test_arrow_keys_follow_the_branches(user, tree, turns, keys):
    for _ in range(turns):
        user.click(user.view.turn)
    onwards, beside, back = (getattr(Key, f"Key_{name}") for name in keys.split())
    user.press(onwards, onwards, beside, beside, back)
    assert user.heard == [0, 1, 2, 0] and user.scene.sideways == bool(turns)
    user.press(Key.Key_Space)
    assert len(user.scene) == 1
    user.press(onwards, Key.Key_Escape)
    assert len(user.scene) > 1 and user.heard[-2:] == [1, -1]


def test_depth_and_every_node(user, tree):
    opened, depth = len(user.scene), user.scene.depths[-1]
    user.press(Key.Key_Down, on=user.view.levels)
    assert user.scene.depths[-1] == user.view.levels.value() == depth - 1
    user.view.every_node.click()
    user.settle()
    assert len(user.scene) == len(tree) and user.view.levels.value() == 0
    user.view.every_node.click()
    user.settle()
    assert len(user.scene) == opened


def test_focus_and_the_way_back(user, tree):
    node = int(np.flatnonzero(~tree.is_leaf)[-1])
    user.view.select(node)
    user.press(Key.Key_F)
    assert user.view.root_title == tree.tested(node).name and user.view.breadcrumb.isVisible()
    user.click(user.view.breadcrumb.crumbs[-1])
    assert user.scene.root == tree.parents[node]
    user.view.select(2)
    user.settle()
    assert user.scene.root == 0 and user.reads(2) and not user.view.breadcrumb.isVisible()
    user.canvas.customContextMenuRequested.emit(user.box(2).center().toPoint())
    menu = next(menu for menu in user.view.findChildren(QMenu) if menu.isVisible())
    next(action for action in menu.actions() if action.text().startswith("Focus")).trigger()
    menu.close()
    user.settle()
    assert user.scene.root == 2


def test_search_steps_through_attributes_values_and_classes(user):
    user.show(j48(engine.load_sample("play-tennis")))
    for text, tally in (("HUMID", "1 found"), ("overcast", "1 found"), ("snow", "0 found"), ("yes", "3 found")):
        user.view.search.clear()
        user.qtbot.keyClicks(user.view.search, text)
        user.settle()
        assert user.view.search.tally.text() == tally
    user.press(*[Key.Key_Return] * 4, on=user.view.search)
    assert [user.view.tree.outcome(node) for node in user.heard] == ["yes"] * 4 and len(set(user.heard)) == 3
    user.press(Key.Key_Escape, on=user.view.search)
    assert not user.canvas.explorer.marks.found


def test_zooming_dragging_the_minimap_and_fitting(user):
    fitted, at = user.camera.to_screen(), user.box(1).center()
    buttons, modifiers, phase = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(user.canvas, QWheelEvent(at, at, QPoint(), QPoint(0, 600), buttons, modifiers, phase, False))
    assert user.camera.zoom > 2 and (user.box(1).center() - at).manhattanLength() < 2
    user.qtbot.mousePress(user.canvas, Qt.MouseButton.LeftButton, pos=QPoint(100, 200))
    user.qtbot.mouseMove(user.canvas, QPoint(150, 200))
    user.qtbot.mouseRelease(user.canvas, Qt.MouseButton.LeftButton, pos=QPoint(150, 200))
    assert user.box(1).center().x() == pytest.approx(at.x() + 50, abs=2) and not user.heard
    user.click(user.canvas.minimap)
    assert user.camera.in_sight().contains(user.scene.bounds.center())
    user.click(user.view.fit)
    assert user.camera.to_screen() == fitted


@pytest.mark.parametrize("shape", [bushy(400), fan(60)], ids=["curves", "trunk"])
def test_tiles_join_up_to_the_same_picture_as_one_painting(user, shape):
    user.show(made_tree(shape))
    user.view.select(len(shape) - 1)
    user.settle()
    user.camera.pan_by(QPointF(90, 40))
    user.canvas.minimap.hide()
    tiled = user.canvas.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
    at_once = tiled.copy()
    at_once.fill(QColor(theme().surface))
    with QPainter(at_once) as painter:
        painter.setTransform(user.camera.to_screen())
        paint_tree(painter, user.scene, theme(), user.scene.bounds, user.canvas.explorer.marks)
    one, other = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (tiled, at_once))
    assert (other < 200).sum() > 5000 and (abs(one - other) > 90).sum() < 100


def test_a_click_on_the_silhouette_of_a_large_tree_goes_there(user):
    user.show(made_tree(bushy(3000)))
    user.view.every_node.click()
    user.settle()
    assert user.camera.zoom < DETAIL_ZOOM and not user.canvas.minimap.isVisible()
    user.click_at(QRectF(user.canvas.rect()).center())
    assert user.reads(user.heard[0]) and user.canvas.minimap.isVisible()


def test_a_like_tree_keeps_the_view(user, tree, credit):
    user.click(user.view.turn)
    user.view.select(1)
    user.press(Key.Key_Space, Key.Key_Plus)
    root, zoom = user.box(0), user.camera.zoom
    user.show(j48(credit, "j48:confidence=0.05"), keep_view=True)
    assert user.scene.tree is not tree and user.scene.sideways and user.scene.folded[1] and user.view.selected == -1
    assert user.camera.zoom == zoom and (user.box(0).center() - root.center()).manhattanLength() < 2


def test_text_size_is_followed(user):
    em = user.scene.lettering.em
    appearance().step_text_size(3)
    user.settle()
    assert user.scene.lettering.em > em and all(map(user.reads, user.scene.nodes))
    appearance().step_text_size(0)
    user.settle()


def test_the_tooltip_is_plain_text(user):
    user.show(j48(table(**{"<b>x</b>": list("aaabbb")}, label=list("pppqqq"))))
    point = user.box(1).center().toPoint()
    QApplication.sendEvent(user.canvas, QHelpEvent(QEvent.Type.ToolTip, point, user.canvas.mapToGlobal(point)))
    assert "When &lt;b&gt;x&lt;/b&gt; is a\nPredicts p\n3 training rows" in QToolTip.text()
    QToolTip.hideText()
    user.qtbot.waitUntil(lambda: not QToolTip.isVisible())


def test_copying_and_saving(user, tmp_path, monkeypatch):
    exporter, path = user.view.exporter, tmp_path / "tree.svg"
    monkeypatch.setattr(exporting, "ask_save", lambda *_: path)
    for action, folded in ((exporter.save_shown, True), (exporter.save_whole, False)):
        action.trigger()
        user.settle()
        svg = path.read_text(encoding="utf-8")
        assert "Built on all 690 rows" in svg and ("are folded" in svg) == folded
    exporter.copy_picture.trigger()
    user.settle()
    assert QApplication.clipboard().image().width() > 2 * user.scene.bounds.width()
    exporter.copy_text.trigger()
    user.settle()
    assert "no prior default = t\n" in QApplication.clipboard().text()
    QApplication.clipboard().clear()
