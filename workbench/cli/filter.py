"""Run steps on a table, in order, and save what comes out. `workbench list` shows the steps.

A learned step is fitted on all the rows here. To test a learner, give the steps to `classify` instead, which fits
them afresh in each fold.

examples:
  workbench filter survey.xlsx --out survey.arff
  workbench filter iris.csv --filter discretize:method=mdl --out binned.csv
  workbench filter people.csv --filter "keep-rows:condition=age >= 18" --filter "remove:attributes=name;phone" \\
      --out adults.parquet
"""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.cli.output import terminal_context
from workbench.cli.tables import add_table_arguments, load_table
from workbench.engine.catalogue import Spec
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.writing.files import FORMATS, save, table_ending, unsaved_facts
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import describe_step, divide_steps, fit_steps
from workbench.engine.wording import counted

_FITTED_ON_ALL = (
    "Some steps learned from all the rows, so scores measured on this file can flatter. "
    "To test a learner, give the steps to `workbench classify`."
)


class Saved(NamedTuple):
    path: str
    data: Dataset
    steps: tuple[Spec, ...]

    @property
    def attribute_count(self) -> int:
        return len(self.data.attributes) + (len(self.data.words.attributes) if self.data.words else 0)

    @property
    def notes(self) -> list[str]:
        return [*self.data.notes, *unsaved_facts(self.data), *[_FITTED_ON_ALL] * bool(divide_steps(self.steps)[1])]


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument(
        "--filter", action="extend", nargs="+", default=[], metavar="SPEC", help="a step, as name:key=value,..."
    )
    parser.add_argument("--out", required=True, metavar="F", help=f"the file to write: {', '.join(FORMATS)}")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for balancing and outliers (default: 1)")


def run(arguments: Namespace) -> Saved:
    steps = tuple(map(FILTERS.parse, arguments.filter))
    table_ending(arguments.out)
    if arguments.seed < 0:
        raise InputError(f"The seed must be 0 or more, not {arguments.seed}.")
    with terminal_context() as context:
        data, _ = fit_steps(load_table(arguments, context), steps, replace(context, seed=arguments.seed))
        save(data, arguments.out, context)
    return Saved(arguments.out, data, steps)


def as_json(saved: Saved) -> dict[str, Any]:
    size = {"rows": len(saved.data), "attributes": saved.attribute_count}
    return {"out": saved.path, **size, "steps": [str(step) for step in saved.steps], "notes": saved.notes}


def as_text(saved: Saved) -> str:
    steps = (f"{number}. {describe_step(step)}" for number, step in enumerate(saved.steps, 1))
    size = f"{counted(len(saved.data), 'row')} of {counted(saved.attribute_count, 'attribute')}"
    return "\n".join([*steps, f"Saved {size} to {saved.path}.", *saved.notes])
