"""Add Workbench to the desktop's menu of programs, for this user, or remove it.

examples:
  workbench shortcut
  workbench shortcut --remove
"""

from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.gui.launch import require_libraries


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--remove", action="store_true", help="take it out of the menu; it stays installed")


def run(arguments: Namespace) -> dict[str, Any]:
    require_libraries(x11=False)
    from workbench.gui.desktop.shortcuts import shortcut_here

    shortcut = shortcut_here()
    message = shortcut.remove() if arguments.remove else shortcut.add()
    return {"path": str(shortcut.path), "exists": shortcut.exists(), "message": message}


def as_json(outcome: dict[str, Any]) -> dict[str, Any]:
    return outcome


def as_text(outcome: dict[str, Any]) -> str:
    return outcome["message"]
