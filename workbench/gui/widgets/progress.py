"""How far a lane's job is, with a way to stop it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from workbench.engine.first_use import COMPILING_NOTE, is_compiling
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import button, column, label, row

# A job that ends sooner shows no progress, which would only flicker.
_SHOW_AFTER_MS = 150
_STEPS = 1000


class Progress(QWidget):
    def __init__(self, lane: Lane, stop_text: str = "Stop") -> None:
        super().__init__()
        self.doing, self.bar = label(look="muted", wrap=True), QProgressBar(textVisible=False)
        # A long word must not widen the panel.
        self.doing.setMinimumWidth(1)
        self.stop_button = button(stop_text, lane.stop, icon_name="stop")
        row((column(self.doing, self.bar, spacing=3), 1), self.stop_button, on=self)
        self._doing, self._ticking = "", QTimer(self, interval=_SHOW_AFTER_MS)
        self._ticking.timeout.connect(self._show_doing)
        self._ticking.timeout.connect(self.show)
        lane.busy_changed.connect(self._show_busy)
        lane.progressed.connect(self._show_progress)
        self.hide()

    def _show_busy(self, busy: bool) -> None:
        if busy:
            self._show_progress(0, "Getting ready")
            self._ticking.start()
        else:
            self._ticking.stop()
            self.hide()

    def _show_doing(self) -> None:
        self.doing.setText(COMPILING_NOTE if is_compiling() else self._doing)

    def _show_progress(self, share: float, doing: str) -> None:
        self._doing = f"{doing}…"
        self._show_doing()
        self.bar.setMaximum(_STEPS if share else 0)
        self.bar.setValue(round(_STEPS * share))
