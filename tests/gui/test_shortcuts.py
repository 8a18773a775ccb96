import json
import plistlib
import shutil
import subprocess
import sys

import pytest
from PIL import Image
from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon

from workbench.cli import main
from workbench.engine.errors import InputError
from workbench.gui.desktop import shortcuts
from workbench.gui.desktop.identity import identify
from workbench.gui.desktop.shortcuts import ApplicationBundle, DesktopEntry, StartMenuLink
from workbench.gui.help_menu import HelpMenu

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only there can the menu be moved to a test's folder.")


@pytest.fixture(autouse=True)
def menu(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "applications"


@pytest.fixture
def arguments(tmp_path, monkeypatch):
    """A stand-in for Python, in a folder with an awkward name, writes its arguments to this file."""
    python = tmp_path / 'Zoë\'s "new" $HOME `id` \\ & (x); # 100%f =' / "python"
    python.parent.mkdir()
    python.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > {tmp_path}/draft; mv {tmp_path}/draft {tmp_path}/arguments')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    return tmp_path / "arguments"


@pytest.mark.skipif(not (shutil.which("desktop-file-validate") and shutil.which("gio")), reason="needs both programs")
def test_the_linux_entry_is_valid_and_starts_the_program(menu, arguments, write, qtbot):
    entry, table = DesktopEntry(menu), write("my table.csv", "")
    entry.add()
    assert subprocess.check_output(["desktop-file-validate", entry.path]) == b""
    subprocess.run(["gio", "launch", entry.path, table], check=True)
    qtbot.waitUntil(arguments.exists)
    assert arguments.read_text().splitlines() == ["-P", "-m", "workbench", str(table)]


def test_the_macos_bundle_has_its_program_and_icon(menu, arguments):
    bundle = ApplicationBundle(menu)
    bundle.add()
    contents = bundle.path / "Contents"
    description = plistlib.loads((contents / "Info.plist").read_bytes())
    subprocess.run([contents / "MacOS" / description["CFBundleExecutable"]], check=True)
    assert arguments.read_text().splitlines() == ["-P", "-m", "workbench"]
    with Image.open(contents / "Resources" / description["CFBundleIconFile"]) as icon:
        assert (icon.format, icon.size) == ("ICNS", (1024, 1024))


@pytest.fixture
def no_powershell(monkeypatch, tmp_path):
    """On Linux, Qt makes a symbolic link where Windows would get a shortcut."""
    monkeypatch.setattr(shortcuts, "_WINDOWS_PROGRAM", "workbench-window")
    monkeypatch.setenv("PATH", str(tmp_path))


def test_the_windows_link_leads_to_the_installed_program(menu, no_powershell):
    link = StartMenuLink(menu)
    link.add()
    assert subprocess.check_output([link.path, "--version"], text=True).startswith("workbench ")
    with Image.open(menu.parent / "workbench" / "Workbench.ico") as icon:
        assert {(16, 16), (48, 48), (256, 256)} <= icon.info["sizes"]


@pytest.mark.parametrize("kind", [DesktopEntry, ApplicationBundle, StartMenuLink])
def test_it_can_be_added_twice_and_leaves_no_file_behind(kind, menu, no_powershell):
    shortcut = kind(menu)
    assert "is not in" in shortcut.remove()
    assert shortcut.add() == shortcut.add() and shortcut.exists()
    assert "no longer" in shortcut.remove() and not shortcut.exists()
    assert not [path for path in menu.parent.rglob("*") if not path.is_dir()]


@pytest.mark.parametrize("kind", [ApplicationBundle, StartMenuLink])
def test_another_program_of_the_same_name_is_left_alone(kind, tmp_path):
    shortcut = kind(tmp_path)
    shortcut.path.write_text("theirs")
    with pytest.raises(InputError, match="another program"):
        shortcut.add()
    shortcut.remove()
    assert shortcut.path.read_text() == "theirs"


def test_the_command_adds_and_removes_it(menu, capsys):
    assert main(["shortcut", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["path"] == str(*menu.iterdir())
    assert main(["shortcut", "--remove"]) == 0
    assert "no longer" in capsys.readouterr().out and not list(menu.iterdir())


def test_the_help_menu_adds_and_removes_it_or_says_why_not(app, menu):
    help_menu = app.window.findChild(HelpMenu)

    def choose(text):
        help_menu.aboutToShow.emit()
        next(action for action in help_menu.actions() if action.text().replace("&", "") == text).trigger()
        app.settle()
        return app.window.banner.message.text()

    assert "is now in" in choose("Add to the applications menu") and DesktopEntry(menu).exists()
    assert "no longer" in choose("Remove from the applications menu")
    menu.rmdir()
    menu.touch()
    assert choose("Add to the applications menu").startswith(f"Cannot write {menu}")


def test_the_desktop_can_match_the_window_to_its_entry(qapp):
    identify(qapp)
    assert f"{qapp.desktopFileName()}.desktop" == DesktopEntry.file_name
    assert {QSize(16, 16), QSize(256, 256)} <= set(qapp.windowIcon().availableSizes())
    qapp.setWindowIcon(QIcon())
