"""The sections that show what was learned."""

from collections.abc import Iterator
from xml.etree import ElementTree

import numpy as np

from workbench.drawing.tree_files import tree_svg
from workbench.engine.data.rules import Rule
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.trees.rules import TreeRules
from workbench.engine.wording import count_text, counted, percent_text, shortened
from workbench.reports.document.blocks import Block, Heading, Listing, Paragraph, Picture, Table, left_out
from workbench.reports.units import units_sentence

_MOST_RULES, _MOST_RULE_LETTERS = 50, 600
_MOST_LINES, _MOST_LINE_LETTERS = 120, 110


def model_sections(result: Result) -> Iterator[Block]:
    model, rules = result.model, result.model.rules()
    origin = f"It was built on {result.fold_name(None)} ({counted(len(result.data), 'row')})."
    if not result.tested_final_model:
        origin += " The scores above come from building it in the same way without the rows that were tested."
    origin = f"{origin} {units_sentence(result.pipeline)}".strip()
    if isinstance(model, TreeModel):
        svg, size = tree_svg(model.tree), counted(model.tree.leaf_count, "leaf", "leaves")
        width, height = map(float, ElementTree.fromstring(svg).attrib["viewBox"].split()[2:])
        yield Heading("Tree")
        yield Picture(f"A decision tree with {size}", "svg+xml", svg.encode(), width, height)
        yield Paragraph(f"The tree has {size} and {counted(len(model.tree), 'node')}. {origin}")
    else:
        yield Heading("Model")
        yield Paragraph(origin)
        if not rules:
            yield from _listing(model.text())
    if isinstance(rules, TreeRules):
        covered = rules.tree.totals[rules.leaves]
        places = np.sort(np.argsort(-covered, kind="stable")[: min(_MOST_RULES, np.count_nonzero(covered))])
        yield Heading("Rules")
        yield _rule_table({place: rules[place] for place in places.tolist()}, bool(result.classes))
        yield left_out(int(np.count_nonzero(covered)), _MOST_RULES, "rules", "the most used")
        if idle := int(np.count_nonzero(covered == 0)):
            yield Paragraph(f"Left out for covering no training row: {counted(idle, 'rule')}.", "note")
    elif rules:
        yield Paragraph("The first rule that a row meets decides.")
        yield _rule_table(dict(enumerate(rules[:_MOST_RULES])), bool(result.classes))
        yield left_out(len(rules), _MOST_RULES, "rules")


def _rule_table(rules: dict[int, Rule], has_classes: bool) -> Table:
    rows = [
        [
            str(place + 1),
            shortened(rule.conditions_text(), _MOST_RULE_LETTERS) or "any row",
            shortened(rule.outcome, 30),
            count_text(round(rule.covered, 1)),
            *([percent_text(rule.accuracy)] if has_classes else []),
        ]
        for place, rule in rules.items()
    ]
    header = ["", "If", "Then", "Training rows", *(["Right"] if has_classes else [])]
    return Table(header, rows, left=(1, 2), style="small")


def _listing(text: str) -> Iterator[Block]:
    lines = text.splitlines()
    shown = [
        line if len(line) <= _MOST_LINE_LETTERS else f"{line[: _MOST_LINE_LETTERS - 1]}…"
        for line in lines[:_MOST_LINES]
    ]
    yield Listing("\n".join(shown))
    yield left_out(len(lines), _MOST_LINES, "lines")
    if shown != lines:
        yield Paragraph("The model is cut short here. The run's Text page has all of it.", "note")
