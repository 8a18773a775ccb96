import gc

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from tests.gui.driver import Driver
from workbench.gui.appearance import appearance
from workbench.gui.jobs import wait_for_jobs
from workbench.gui.main_window import MainWindow


@pytest.fixture(autouse=True)
def own_preferences(qapp, tmp_path):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "preferences"))


@pytest.fixture(autouse=True)
def collect_on_this_thread():
    """As in the real application, Qt objects must not be collected by a background thread."""
    gc.disable()
    yield
    gc.collect(1)
    gc.enable()


@pytest.fixture
def app(qtbot, own_preferences):
    """The main window, with ways to use it."""
    appearance().scheme, appearance().text_scale = "light", 1.0
    appearance().apply()
    window = MainWindow()
    window.resize(1280, 720)
    window.show()
    window.build_workspace().page("Classify")
    yield Driver(window, qtbot)
    window.setWindowModified(False)
    window.close()
    assert wait_for_jobs(seconds=60)
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]
