"""Rank the attributes by what they say about the class, or search for a good set of them.

examples:
  workbench rank credit.csv --by gain-ratio --cv 10
  workbench rank credit.csv --by permutation:learner=random-forest
  workbench rank messages.csv --filter words --by chi-squared:top=20
  workbench rank credit.csv --by cfs
"""

from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.cli.output import terminal_context
from workbench.cli.tables import add_table_arguments, load_table
from workbench.engine.filters import FILTERS
from workbench.engine.filters.select import MEASURES
from workbench.engine.selection.assessing import Assessment, assess, select_step
from workbench.engine.wording import score_text, shortened
from workbench.reports.plain_tables import aligned


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    add = parser.add_argument
    add(
        "--by",
        default="info-gain",
        metavar="METHOD",
        help=f"{', '.join(MEASURES)}; the select filter's options may follow, as in relieff:neighbours=5",
    )
    add("--filter", action="append", default=[], metavar="SPEC", help="a step before ranking; may be repeated")
    add("--cv", type=int, default=0, metavar="K", help="judge again in each of K folds, to show the spread")
    add("--group", default="", metavar="NAME", help="keep rows with the same value of this attribute in one fold")
    add("--seed", type=int, default=1, metavar="N", help="for all that is random (default: 1)")


def run(arguments: Namespace) -> Assessment:
    step, steps = select_step(arguments.by), tuple(map(FILTERS.parse, arguments.filter))
    with terminal_context() as context:
        data = load_table(arguments, context)
        return assess(data, step, steps, arguments.cv, context, arguments.seed, arguments.group)


def as_text(found: Assessment) -> str:
    ranks, folds = not found.measure.is_search, bool(found.folds)
    shown = (True, True, ranks, ranks and folds, True, folds)
    lines = [("", "Attribute", "Merit", "In the folds", "Kept", "Folds that keep it")]
    for s in found.standings():
        spread, kept = f"{score_text(s.mean, 4)} ± {score_text(s.deviation, 4)}", "yes" if s.kept else ""
        lines.append((str(s.rank), shortened(s.name, 60), score_text(s.merit, 4), spread, kept, str(s.folds_kept)))
    table = aligned([[cell for cell, wanted in zip(line, shown, strict=True) if wanted] for line in lines], left=(1,))
    return f"{found.caption}\n\n{table}\n\nTo choose afresh in each fold of a test, add the filter {found.step}"


def as_json(found: Assessment) -> dict[str, Any]:
    standings = found.standings()
    in_folds = {s.name: {"mean": s.mean, "deviation": s.deviation, "kept": s.folds_kept} for s in standings}
    answer = {"merits": {s.name: s.merit for s in standings}, "chosen": found.chosen, "filter": str(found.step)}
    return answer | ({"folds": found.folds, "in_folds": in_folds} if found.folds else {})
