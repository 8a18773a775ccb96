"""Show the learners and filters, with their options and defaults.

example:
  workbench list
"""

from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.engine.catalogue import Catalogue, Entry, Parameter, write_value
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.reports.plain_tables import aligned

Catalogues = dict[str, Catalogue[Any]]


def add_arguments(parser: ArgumentParser) -> None:
    """It has no arguments of its own."""


def run(arguments: Namespace) -> Catalogues:
    return {"learners": LEARNERS, "filters": FILTERS}


def as_json(catalogues: Catalogues) -> dict[str, Any]:
    return {kind: [_entry_json(entry) for entry in catalogue] for kind, catalogue in catalogues.items()}


def _entry_json(entry: Entry) -> dict[str, Any]:
    parameters = [
        {"name": p.name, "default": p.default, "allowed": _allowed(p), "help": p.help} for p in entry.parameters
    ]
    return {key: getattr(entry, key) for key in ("name", "title", "summary", "aliases")} | {"parameters": parameters}


def _allowed(parameter: Parameter) -> str:
    return parameter.allowed + f"; if blank, {parameter.blank_means}" * bool(parameter.blank_means)


def as_text(catalogues: Catalogues) -> str:
    return "\n\n".join(
        "\n\n".join([f"=== {kind.capitalize()} ===", *map(_entry_text, catalogue)])
        for kind, catalogue in catalogues.items()
    )


def _entry_text(entry: Entry) -> str:
    options = [("", f"{p.name}={write_value(p.default)}", f"{p.help} ({_allowed(p)})") for p in entry.parameters]
    return f"{entry.name}: {entry.title}\n  {entry.summary}\n{aligned(options, left=(1, 2))}".rstrip()
