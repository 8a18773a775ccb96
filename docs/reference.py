"""Write docs/reference.md from the catalogue: `python docs/reference.py`."""

from pathlib import Path

from workbench.engine.catalogue import Entry, Parameter, write_value
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS

PAGE = Path(__file__).with_suffix(".md")


def option_line(option: Parameter) -> str:
    default = write_value(option.default) or option.blank_means
    return f"| {option.label} (`{option.name}`) | {default} | {option.allowed} | {option.help} |"


def section(entry: Entry) -> str:
    also = f" Also found as {', '.join(entry.aliases)}." if entry.aliases else ""
    lines = [f"### `{entry.name}`: {entry.title}", "", f"{entry.summary}{also}", ""]
    if entry.parameters:
        lines += ["| option | default | takes | does |", "| --- | --- | --- | --- |"]
        lines += [*map(option_line, entry.parameters), ""]
    return "\n".join(lines)


def page() -> str:
    parts = ["# Reference\n\nEach learner and step, as named in the window and in a [spec](command-line.md#specs).\n"]
    for title, catalogue in (("Learners", LEARNERS), ("Filters", FILTERS)):
        parts += [f"## {title}\n", *map(section, catalogue)]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
