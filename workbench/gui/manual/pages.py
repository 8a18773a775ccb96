"""The manual's pages as text: their order, their sections, and searching them."""

import os
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

FOLDER = Path(str(files("workbench.docs")))
CONTENTS = {
    "Starting": ("tutorial", "window", "from-weka"),
    "Tables": ("files", "preprocess", "filters", "select-attributes", "visualize"),
    "Learning": ("results", "testing", "tree-view", "trees", "compare", "tuning"),
    "Learners": ("learners", "j48", "rules-bayes-and-neighbours", "reference"),
    "Keeping the work": ("scoring", "projects", "reports"),
    "For programmers": ("command-line", "api", "saved-files", "performance", "architecture"),
    "Credits": ("../sample_data/README",),
}
_CODE_OR_HEADING = re.compile(r"^```.*?^```|^#+ (?P<heading>[^\n]*)", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"!?\[([^]]*)\]\([^)]*\)")


@dataclass(frozen=True)
class Place:
    page: Path
    anchor: str = ""

    def follow(self, link: str) -> "Place":
        """Where a link on this page leads."""
        name, _, anchor = link.partition("#")
        return Place(Path(os.path.normpath(self.page.parent / name)) if name else self.page, anchor)


@dataclass(frozen=True)
class Section:
    place: Place
    heading: str
    text: str


def place_of(page: str, anchor: str = "") -> Place:
    return Place(Path(os.path.normpath(FOLDER / f"{page}.md")), anchor)


def all_pages() -> list[Path]:
    return [place_of(name).page for names in CONTENTS.values() for name in names]


def anchor_of(heading: str) -> str:
    """As GitHub makes it, so that the same links work there."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _without_markup(markdown: str) -> str:
    return re.sub(r"`|\*\*", "", _LINK.sub(r"\1", markdown))


@cache
def sections(page: Path) -> tuple[Section, ...]:
    markdown = page.read_text(encoding="utf-8")
    starts = [match for match in _CODE_OR_HEADING.finditer(markdown) if match["heading"]]
    ends = [*(match.start() for match in starts[1:]), len(markdown)]
    headings = [_without_markup(match["heading"]) for match in starts]
    return tuple(
        Section(Place(page, anchor_of(heading)), heading, _without_markup(markdown[start.end() : end]))
        for heading, start, end in zip(headings, starts, ends, strict=True)
    )


def title_of(page: Path) -> str:
    return sections(page)[0].heading


def search(words: list[str]) -> list[Section]:
    """The sections that have every word: first those with most in their heading, then those with most mentions."""
    words = [word.lower() for word in words]
    found = []
    for page in all_pages():
        for section in sections(page):
            heading = section.heading.lower()
            mentions = [f"{heading} {section.text.lower()}".count(word) for word in words]
            if all(mentions):
                found.append((sum(word in heading for word in words), min(mentions, default=0), section))
    return [section for *_, section in sorted(found, key=lambda entry: entry[:2], reverse=True)]
