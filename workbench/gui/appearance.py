"""The theme, the text size and the icons."""

from dataclasses import asdict
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from workbench.gui.keyboard import follow_focus
from workbench.gui.preferences import preferences
from workbench.style import DARK, LIGHT, Theme, blend

RESOURCES = Path(str(files("workbench.resources")))
SCHEMES = {"system": Qt.ColorScheme.Unknown, "light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
_TEXT_SCALES = (0.8, 0.9, 1.0, 1.15, 1.3, 1.5, 1.75, 2.0)


class Appearance(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._system_font = QApplication.font()
        self.scheme = str(preferences().value("theme", "system"))
        self.text_scale = float(str(preferences().value("text_scale", 1.0)))
        QApplication.setStyle("Fusion")
        QApplication.styleHints().colorSchemeChanged.connect(self.apply)
        _application().focusChanged.connect(follow_focus)

    @property
    def theme(self) -> Theme:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        return DARK if self.scheme == "dark" or (self.scheme == "system" and system_is_dark) else LIGHT

    def set_scheme(self, scheme: str) -> None:
        self.scheme = scheme
        preferences().setValue("theme", scheme)
        self.apply()

    def step_text_size(self, steps: int) -> None:
        """Go up or down by some steps, or back to the system's size with 0."""
        place = min(range(len(_TEXT_SCALES)), key=lambda i: abs(_TEXT_SCALES[i] - self.text_scale)) + steps
        self.text_scale = _TEXT_SCALES[min(max(place, 0), len(_TEXT_SCALES) - 1)] if steps else 1.0
        preferences().setValue("text_scale", self.text_scale)
        self.apply()

    def apply(self) -> None:
        application = _application()
        application.styleHints().setColorScheme(SCHEMES.get(self.scheme, Qt.ColorScheme.Unknown))
        font = QFont(self._system_font)
        font.setPointSizeF(self._system_font.pointSizeF() * self.text_scale)
        application.setFont(font)
        application.setPalette(_palette(self.theme))
        application.setStyleSheet(_style_sheet(self.theme, font))
        self.changed.emit()


def _application() -> QApplication:
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application


@cache
def appearance() -> Appearance:
    return Appearance()


def theme() -> Theme:
    return appearance().theme


def _palette(colours: Theme) -> QPalette:
    palette, role = QPalette(QColor(colours.raised), QColor(colours.window)), QPalette.ColorRole
    faint = blend(colours.surface, colours.muted, 0.65)
    for roles, colour in (
        ((role.Base, role.AlternateBase, role.ToolTipBase), colours.surface),
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), colours.text),
        ((role.Highlight, role.Accent, role.Link), colours.accent),
        ((role.HighlightedText,), colours.on_accent),
        ((role.PlaceholderText,), faint),
    ):
        for one in roles:
            palette.setColor(one, QColor(colour))
    for one in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, one, QColor(faint))
    return palette


def _style_sheet(colours: Theme, font: QFont) -> str:
    line = QFontMetrics(font).height()
    mark = 2 * round(0.4 * line)
    return Template((RESOURCES / "window.qss").read_text(encoding="utf-8")).substitute(
        asdict(colours),
        hairline=blend(colours.surface, colours.border, 0.6),
        hover=blend(colours.surface, colours.muted, 0.12),
        faint=blend(colours.surface, colours.muted, 0.65),
        selection=blend(colours.surface, colours.accent, 0.2),
        accent_hover=blend(colours.accent, colours.text, 0.15),
        bad_tint=blend(colours.surface, colours.bad, 0.12),
        icons=(RESOURCES / "icons").as_posix(),
        title_size=round(1.25 * font.pointSizeF(), 1),
        figure_size=round(1.8 * font.pointSizeF(), 1),
        arrow=round(0.65 * line),
        arrow_room=round(1.2 * line),
        icon=line,
        grip=mark + 2,
        grip_overhang=mark // 2,
        slider=mark + 10,
        mark=mark,
        mark_radius=mark // 2 + 1,
    )


class _ThemedIcon(QIconEngine):
    """Draws an SVG in a colour of whichever theme is current, sharp at any size."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self._svg = (RESOURCES / "icons" / f"{name}.svg").read_bytes()

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        colour = theme().border if mode == QIcon.Mode.Disabled else getattr(theme(), self._colour)
        QSvgRenderer(self._svg.replace(b"currentColor", colour.encode())).render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        if not pixmap.isNull():
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _ThemedIcon(self._name, self._colour)


@cache
def icon(name: str, colour: str = "muted") -> QIcon:
    """An icon from resources/icons, in the theme's colour of that name."""
    return QIcon(_ThemedIcon(name, colour))
