"""Short ways to make everyday widgets and layouts. Users' text stays plain text in all of them."""

import html
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QLabel,
    QLayout,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSplitter,
    QToolButton,
    QWidget,
)

from workbench.gui.appearance import icon

# Among the parts of a row or column: empty space that grows.
STRETCH = None
Part = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
SPACING = 8
_LEAST_PAGE_LINES = 19


def plain_tip(text: str) -> str:
    """A tooltip that wraps, and that Qt cannot mistake for markup."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def literal(text: str) -> str:
    """Text for a button, menu or tab, where a single ampersand would mark a shortcut."""
    return text.replace("&", "&&")


def label(text: str = "", look: str = "", *, wrap: bool = False, tip: str = "", buddy: QWidget | None = None) -> QLabel:
    """`look` names a style in resources/window.qss."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("look", look)
    made.setToolTip(plain_tip(tip))
    if buddy:
        made.setBuddy(buddy)
    return made


class ElidedLabel(QLabel):
    """One line that shortens to fit, with the whole text on hover."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(plain_tip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect().adjusted(max(self.indent(), 0), 0, 0, 0)
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width() + 1)
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


def button(text: str, clicked: Callable[[], Any], *, look: str = "", tip: str = "", icon_name: str = "") -> QPushButton:
    made = QPushButton(text, autoDefault=True)
    made.setProperty("look", look)
    made.setToolTip(plain_tip(tip))
    if icon_name:
        made.setIcon(icon(icon_name, "on_accent" if look == "primary" else "muted"))
    made.clicked.connect(lambda: clicked())
    return made


def tool_button(icon_name: str, name: str, clicked: Callable[[], Any] | None = None) -> QToolButton:
    made = QToolButton()
    made.setIcon(icon(icon_name))
    made.setToolTip(plain_tip(name))
    made.setAccessibleName(name)
    if clicked:
        made.clicked.connect(lambda: clicked())
    return made


def disclosure() -> QToolButton:
    """The “More” that shows the rarer settings while it is checked."""
    made = QToolButton()
    made.setText("More")
    made.setCheckable(True)
    made.setProperty("look", "disclosure")
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    made.setIcon(icon("chevron-right"))
    made.toggled.connect(lambda is_open: made.setIcon(icon("chevron-down" if is_open else "chevron-right")))
    return made


class NoWheel:
    """For an editor: scrolling through a form must not change the values that pass under the pointer."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class _Chooser(NoWheel, QComboBox):
    pass


def combo_box(name: str, tip: str = "", letters: int = 14) -> QComboBox:
    """A chooser whose width does not depend on its longest item."""
    made = _Chooser(minimumContentsLength=letters, maxVisibleItems=24)
    made.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setAccessibleName(name)
    made.setToolTip(plain_tip(tip))
    return made


def add_action(owner: QWidget, text: str, run: Callable[[], Any], *keys: str | QKeySequence.StandardKey) -> QAction:
    action = QAction(text, owner)
    action.setShortcuts([QKeySequence(key) for key in keys])
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def show_message(parent: QWidget, title: str, message: str) -> None:
    """For a refusal that has no banner near it."""
    box = QMessageBox(QMessageBox.Icon.Warning, title, message, parent=parent.window())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], on: QWidget | None, spacing: int) -> QBoxLayout:
    layout = QBoxLayout(direction, on)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    for part in parts:
        item, stretch = part if isinstance(part, tuple) else (part, 0)
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item, stretch)
        else:
            layout.addWidget(item, stretch)
    return layout


def row(*parts: Part, on: QWidget | None = None, spacing: int = SPACING) -> QBoxLayout:
    """Widgets and layouts side by side. A part may come with its share of the spare room."""
    return _box(QBoxLayout.Direction.LeftToRight, parts, on, spacing)


def column(*parts: Part, on: QWidget | None = None, spacing: int = SPACING) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, on, spacing)


def card(*parts: Part, margin: int = 10) -> QFrame:
    """A column on a surface of its own."""
    frame = QFrame()
    frame.setProperty("look", "card")
    column(*parts, on=frame).setContentsMargins(margin, margin, margin, margin)
    return frame


def splitter(*parts: tuple[QWidget, int], vertical: bool = False) -> QSplitter:
    """Widgets with their shares of the room, which the user can change."""
    made = QSplitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(SPACING)
    for index, (widget, share) in enumerate(parts):
        made.addWidget(widget)
        made.setStretchFactor(index, share)
    if all(share for _, share in parts):
        made.setSizes([1000 * share for _, share in parts])
    return made


class _ScrolledDown(QScrollArea):
    """Asks for all the room that its content wants, but can do with little height."""

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().viewportEvent(event)

    def sizeHint(self) -> QSize:
        content = self.widget()
        assert content is not None
        return QSize(self.minimumSizeHint().width(), content.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        content = self.widget()
        assert content is not None
        width = content.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        return QSize(width, super().minimumSizeHint().height())


def scrolled(layout: QLayout) -> QScrollArea:
    """A layout that scrolls up and down when there is too little room."""
    content = QWidget()
    content.setObjectName("scrolled")
    content.setLayout(layout)
    area = _ScrolledDown(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


class _Tall(QScrollArea):
    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange) and (content := self.widget()):
            content.setMinimumHeight(_LEAST_PAGE_LINES * self.fontMetrics().height())
        return super().viewportEvent(event)


def tall(content: QWidget) -> QScrollArea:
    """For a page of charts and tables, which scrolls where large text would squeeze them flat."""
    area = _Tall(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    content.setAutoFillBackground(False)
    return area


class _AnySize(QScrollArea):
    """Unlike a resizable area, it scrolls only when the content's least size does not fit."""

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest) and (content := self.widget()):
            least, room = content.minimumSizeHint(), self.maximumViewportSize()
            if least.width() > room.width():
                room -= QSize(0, self.horizontalScrollBar().sizeHint().height())
            if least.height() > room.height():
                room -= QSize(self.verticalScrollBar().sizeHint().width(), 0)
            content.resize(room.expandedTo(least))
        return super().viewportEvent(event)


def at_any_size(content: QWidget) -> QScrollArea:
    """For the whole of a window, which would otherwise grow past the screen's edge when large text needs room."""
    area = _AnySize()
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def empty_state(title: str, advice: str) -> QWidget:
    """What a view shows while it has nothing to show."""
    lines = label(title, "title", wrap=True), label(advice, "muted", wrap=True)
    for line in lines:
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return card(STRETCH, *lines, STRETCH, margin=40)
