"""A drawn tree that answers to the mouse and the keyboard."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QShowEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from workbench.drawing.tree_scene import TreeScene
from workbench.drawing.tree_silhouette import paint_landmarks
from workbench.drawing.tree_words import description
from workbench.gui.appearance import appearance, theme
from workbench.gui.tree.camera import DETAIL_ZOOM, READABLE_ZOOM, ZOOM_STEP, Camera
from workbench.gui.tree.explorer import Aim, Explorer
from workbench.gui.tree.minimap import Minimap
from workbench.gui.tree.tiles import Tiles
from workbench.gui.widgets.basics import plain_tip

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ZOOM_KEYS = {Qt.Key.Key_Plus: ZOOM_STEP, Qt.Key.Key_Equal: ZOOM_STEP, Qt.Key.Key_Minus: 1 / ZOOM_STEP}
_PAN_STEP, _HANDLE_RADIUS = 80, 7


class TreeCanvas(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.explorer, self.camera = Explorer(self), Camera(self)
        self.scene: TreeScene | None = None
        self._tiles, self._hovered = Tiles(), -1
        self._pressed_at: QPointF | None = None
        self._dragging, self._click_unfolded = False, False
        self.explorer.arranged.connect(self._look)
        self.minimap = Minimap(self, self.explorer, self.camera)
        for signal in (self.explorer.marked, self.camera.moved, appearance().changed):
            signal.connect(self.update)
        self.explorer.marked.connect(self._describe_selection)
        appearance().changed.connect(self.explorer.follow_font)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Decision tree")

    def minimumSizeHint(self) -> QSize:
        return QSize(200, 120)

    def node_at(self, point: QPointF) -> int:
        """The node of the tree at a point of the widget, or -1."""
        place = self._place_at(point)
        return int(self.scene.nodes[place]) if self.scene and place >= 0 else -1

    def _place_at(self, point: QPointF) -> int:
        scene = self.explorer.current_scene
        return scene.place_at(self.camera.to_scene(point)) if scene else -1

    def _look(self, aim: Aim) -> None:
        before, scene, camera = self.scene, self.explorer.scene, self.camera
        self.scene, self._hovered = scene, -1
        self.update()
        if not scene:
            return
        if scene is not before:
            was_drawn, camera.bounds = camera.to_screen(), scene.bounds
            if aim.afresh or not before or (camera.untouched and aim.anchor < 0):
                self._look_afresh(scene)
            else:
                old, new = (max(one.place_of(aim.anchor), 0) if aim.anchor >= 0 else 0 for one in (before, scene))
                camera.untouched = False
                camera.pin(scene.inlet(new), was_drawn.map(before.inlet(old)))
        if aim.opened >= 0 and (place := scene.place_of(aim.opened)) >= 0 and camera.zoom >= READABLE_ZOOM:
            camera.bring_in(scene.box(place), scene.around(np.append(place, scene.children(place))))
        self._reveal(scene, aim.sought, glide=scene is before)

    def _look_afresh(self, scene: TreeScene) -> None:
        self.camera.fit()
        if self.camera.zoom < READABLE_ZOOM and scene.depths[-1] <= 1:
            # Nothing can be folded further, so legibility comes before the whole.
            side = QPointF(20, self.height() / 2) if scene.sideways else QPointF(self.width() / 2, 20)
            self.camera.pin(scene.inlet(0), side, 1.0)

    def _reveal(self, scene: TreeScene, nodes: tuple[int, ...], glide: bool) -> None:
        if nodes and (main := scene.place_of(nodes[0])) >= 0:
            steps = [step for node in nodes for step in scene.tree.path(node)]
            paths = np.flatnonzero(np.isin(scene.nodes, scene.outline.stand_ins[steps]))
            self.camera.reveal(scene.around(np.array([main])), scene.around(paths), glide)
            self.camera.untouched &= bool(self.explorer.arrangement and self.explorer.arrangement.fills_the_room)

    def _describe_selection(self) -> None:
        scene, node = self.explorer.current_scene, self.explorer.selected
        self.setAccessibleDescription(description(scene.outline, node) if scene and node >= 0 else "")

    def showEvent(self, event: QShowEvent) -> None:
        self.explorer.set_room(QSizeF(self.size()))

    def hideEvent(self, event: QHideEvent) -> None:
        self.explorer.leave_sight()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.scene and self.camera.untouched:
            self._look_afresh(self.scene)
        elif self.scene and (place := self.explorer.marks.selected) >= 0:
            box = self.scene.box(place)
            if QRectF(QPointF(), QSizeF(event.oldSize())).contains(self.camera.to_screen().mapRect(box)):
                self.camera.bring_in(box, box, glide=False)
        self.minimap.follow()
        if self.isVisible():
            self.explorer.set_room(QSizeF(self.size()))

    def paintEvent(self, event: QPaintEvent) -> None:
        window = QRectF(self.rect())
        with QPainter(self) as painter:
            if not self.scene:
                painter.fillRect(window, QColor(theme().surface))
                return
            self._tiles.paint(painter, window, self.scene, self.explorer.marks, theme(), self.camera)
            if self.camera.zoom < DETAIL_ZOOM:
                paint_landmarks(painter, self.scene, theme(), self.camera.to_screen(), window)
            elif self._hovered >= 0:
                self._paint_hover(painter, self.scene)

    def _paint_hover(self, painter: QPainter, scene: TreeScene) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme().accent), 1.3))
        radius = 0.45 * scene.lettering.em * self.camera.zoom
        painter.drawRoundedRect(self.camera.to_screen().mapRect(scene.box(self._hovered)), radius, radius)
        if handle := self.fold_handle():
            painter.setBrush(QColor(theme().raised))
            painter.drawEllipse(handle, _HANDLE_RADIUS, _HANDLE_RADIUS)
            painter.drawLine(handle - QPointF(_HANDLE_RADIUS / 2, 0), handle + QPointF(_HANDLE_RADIUS / 2, 0))

    def fold_handle(self) -> QPointF | None:
        """The middle of the button that folds the node under the mouse."""
        if self.scene and self._hovered >= 0 and self.scene.child_count[self._hovered]:
            return self.camera.to_screen().map(self.scene.outlet(self._hovered))
        return None

    def _on_handle(self, point: QPointF) -> bool:
        handle = self.fold_handle()
        return handle is not None and QLineF(handle, point).length() <= _HANDLE_RADIUS + 2

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed_at, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._pressed_at is not None:
            self._dragging |= (point - self._pressed_at).manhattanLength() >= QApplication.startDragDistance()
            if self._dragging:
                self.setCursor(Qt.CursorShape.ClosedHandCursor)
                self.camera.pan_by(point - self._pressed_at)
                self._pressed_at = point
        elif not self._on_handle(point):
            self._hover(self._place_at(point) if self.camera.zoom >= DETAIL_ZOOM else -1)

    def _hover(self, place: int) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if place >= 0 else Qt.CursorShape.OpenHandCursor)
        if place != self._hovered:
            self._hovered = place
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(-1)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed_at = self._pressed_at is not None and not self._dragging, None
        if clicked and (scene := self.explorer.current_scene):
            self._click(scene, event.position(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        self._hover(self._hovered)

    def _click(self, scene: TreeScene, point: QPointF, all_below: bool) -> None:
        if self.camera.zoom < DETAIL_ZOOM:
            # Nodes are specks from here, so a click goes to the nearest.
            view = self.camera.to_screen()
            self.explorer.select(int(scene.nodes[scene.nearest(self.camera.to_scene(point), view.m11(), view.m22())]))
            self._click_unfolded = True
            return
        on_handle = self._on_handle(point)
        place = self._hovered if on_handle else self._place_at(point)
        node = int(scene.nodes[place]) if place >= 0 else -1
        self.explorer.select(node, seek=False)
        self._click_unfolded = place >= 0 and (on_handle or all_below or bool(scene.folded[place]))
        if self._click_unfolded:
            self.explorer.toggle(node, all_below)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._click_unfolded and (node := self.node_at(event.position())) >= 0:
            self.explorer.toggle(node)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a touchpad pan, as they do everywhere else."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.modifiers():
            self.camera.pan_by(QPointF(event.pixelDelta()))
        else:
            self.camera.zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())
            if event.angleDelta().x():
                self.camera.pan_by(QPointF(event.angleDelta().x() / 120 * _PAN_STEP, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, scene, selected = Qt.Key(event.key()), self.explorer.current_scene, self.explorer.selected
        shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if not scene:
            super().keyPressEvent(event)
        elif key in _ARROWS and shifted:
            self.camera.pan_by(QPointF(*_ARROWS[key]) * -_PAN_STEP)
        elif key in _ARROWS:
            across, along = _ARROWS[key][:: -1 if scene.sideways else 1]
            self.explorer.select(scene.neighbour(selected, along, across))
        elif key in _ZOOM_KEYS:
            self.camera.zoom_by(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_0:
            self.camera.fit()
        elif key == Qt.Key.Key_Home:
            self.explorer.select(scene.root)
        elif key == Qt.Key.Key_Backspace and scene.root:
            self.explorer.focus(int(scene.tree.parents[scene.root]))
        elif selected < 0:
            super().keyPressEvent(event)
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.explorer.toggle(selected, all_below=shifted)
        elif key == Qt.Key.Key_F and not scene.tree.is_leaf[selected]:
            self.explorer.focus(selected)
        elif key == Qt.Key.Key_Escape:
            self.explorer.select(-1)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.camera.zoom_by(1 + event.value(), event.position())
        elif isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self.scene:
            node = self.node_at(QPointF(event.pos()))
            tip = description(self.scene.outline, node) if node >= 0 else ""
            QToolTip.showText(event.globalPos(), plain_tip(tip), self)
        else:
            return super().event(event)
        return True
