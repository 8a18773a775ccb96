import importlib.util
from pathlib import Path

import pytest


@pytest.fixture
def start(tmp_path):
    """start.py in a folder of its own, with its commands noted and not run."""
    spec = importlib.util.spec_from_file_location("start", Path(__file__).parents[1] / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ROOT, module.ENVIRONMENT, module.PYTHON = tmp_path, tmp_path, tmp_path / "python"
    (tmp_path / "pyproject.toml").write_text("one")

    def install(with_tools=False):
        commands = []
        module.run = lambda *command, **_: (commands.extend(command), module.PYTHON.touch())
        module.install_project(with_tools)
        return commands

    return install


def test_it_installs_once_and_again_only_when_more_is_needed(start, tmp_path):
    assert {"venv", "pip"} <= set(start())
    assert start() == []
    assert ".[dev]" in start(with_tools=True)
    assert start() == start(with_tools=True) == []
    (tmp_path / "pyproject.toml").write_text("two")
    assert {"venv", "pip"} & set(start()) == {"pip"}


def test_an_environment_that_has_lost_its_python_is_made_afresh(start, tmp_path):
    start()
    (tmp_path / "python").unlink()
    assert {"venv", "--clear", "pip"} <= set(start())
