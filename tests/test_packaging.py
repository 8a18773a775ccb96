import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def name_of(requirement):
    return re.match(r"[\w-]+", requirement)[0].lower().replace("_", "-")


def imported_libraries():
    modules = set()
    for path in (ROOT / "workbench").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                modules.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                modules.add(node.module)
    # shiboken6 is PySide6's own other half.
    return {module.split(".")[0] for module in modules} - sys.stdlib_module_names - {"workbench", "shiboken6"}


def test_the_declared_dependencies_are_those_that_are_imported():
    project, providers = SETTINGS["project"], packages_distributions()
    declared = set(map(name_of, project["dependencies"] + project["optional-dependencies"]["cluster"]))
    needed = {module: set(map(name_of, providers[module])) for module in imported_libraries()}
    assert not [module for module, names in needed.items() if not names & declared]
    assert declared <= set().union(*needed.values())


def test_every_sample_page_and_picture_is_packaged():
    setuptools = SETTINGS["tool"]["setuptools"]
    for package, patterns in setuptools["package-data"].items():
        folder = ROOT / setuptools["package-dir"][package]
        files = {path for path in folder.rglob("[!.]*.*") if path.suffix not in (".py", ".pyc")}
        assert files and files <= {path for pattern in patterns for path in folder.glob(pattern)}
