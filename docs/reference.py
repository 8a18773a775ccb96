"""Write docs/reference.md from the catalogue: `python docs/reference.py`."""

from pathlib import Path

from workbench.engine.catalogue import Entry, write_value
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS

PAGE = Path(__file__).with_suffix(".md")


def section(entry: Entry) -> str:
    also = f" Also found as {', '.join(entry.aliases)}." if entry.aliases else ""
    lines = [f"### `{entry.name}`: {entry.title}", "", f"{entry.summary}{also}", ""]
    if entry.parameters:
        lines += ["| option | default | takes | does |", "| --- | --- | --- | --- |"]
        lines += [f"| `{p.name}` | {write_value(p.default)} | {p.allowed} | {p.help} |" for p in entry.parameters]
        lines.append("")
    return "\n".join(lines)


def page() -> str:
    parts = ["# Reference\n\nEach learner and filter, as a [spec](command-line.md#specs) names it.\n"]
    for title, catalogue in (("Learners", LEARNERS), ("Filters", FILTERS)):
        parts += [f"## {title}\n", *map(section, catalogue)]
    return "\n".join(parts)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
