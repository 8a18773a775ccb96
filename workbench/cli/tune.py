"""Search for a learner's best settings, and score the search on rows that it never saw. Or print a curve of errors.

examples:
  workbench tune credit.csv
  workbench tune credit.csv --learner knn --range k=1..25 --range weighting --save-model credit.wbmodel
  workbench tune credit.csv --learner knn --curve k
  workbench tune credit.csv --curve missing=0,25,50 --spoil validation
"""

import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from workbench.cli import classify
from workbench.cli.output import terminal_context
from workbench.cli.tables import load_table
from workbench.engine.errors import InputError
from workbench.engine.evaluation.error_curves import (
    MISSING,
    NOISE,
    ErrorCurve,
    Spoiled,
    curve_parameter,
    curve_seconds,
    error_curve,
)
from workbench.engine.evaluation.trying import read_values
from workbench.engine.evaluation.tuning import BUDGET, INNER_FOLDS, Tuning
from workbench.engine.evaluation.waiting import wait_advice
from workbench.engine.learners import LEARNERS
from workbench.reports.tuning import curve_note, curve_text

Answer = classify.Answer | ErrorCurve
_NOT_FOR_CURVES = ("range", "budget", "inner_folds", "final", "threshold", "costs", "report")


def add_arguments(parser: ArgumentParser) -> None:
    classify.add_arguments(parser)
    add = parser.add_argument_group("searching").add_argument
    ranged = "a parameter to search, as k, k=1,3,5 or k=1..15; may be repeated (default: the usual ones)"
    add("--range", action="append", metavar="NAME[=VALUES]", help=ranged)
    add("--budget", type=int, metavar="N", help=f"the most settings to try (default: {BUDGET.default})")
    add("--inner-folds", type=int, metavar="K", help=f"the folds that judge a setting (default: {INNER_FOLDS.default})")
    add = parser.add_argument_group("curves").add_argument
    along = "print the errors against a parameter, or against a percentage of rows, class-noise, noise or missing"
    add("--curve", metavar="NAME[=VALUES]", help=along)
    add("--spoil", choices=list(map(str, Spoiled)), help="the rows that get noise or missing values (default: both)")


def run(arguments: Namespace) -> Answer:
    if arguments.spoil and (arguments.curve or "").partition("=")[0] not in (NOISE.name, MISSING.name):
        raise InputError("--spoil applies only to --curve noise and --curve missing.")
    if arguments.curve is not None:
        return _curve(arguments)
    learner, ranges = LEARNERS[LEARNERS.parse(arguments.learner).name], {}
    for text in arguments.range or ():
        name, _, values = text.partition("=")
        parameter = learner.parameter(name.strip().replace("-", "_"))
        ranges[parameter.name] = read_values(parameter, values)
    sizes = {"budget": arguments.budget, "folds": arguments.inner_folds}
    return classify.run(arguments, Tuning(ranges, **{name: n for name, n in sizes.items() if n is not None}))


def _curve(arguments: Namespace) -> ErrorCurve:
    for flag, given in vars(arguments).items():
        if given and (flag in _NOT_FOR_CURVES or flag.startswith("save_")):
            raise InputError(f"--{flag.replace('_', '-')} does not apply to a curve.")
    name, _, text = arguments.curve.partition("=")
    values = read_values(curve_parameter(LEARNERS.parse(arguments.learner), name), text)
    with terminal_context() as context:
        job = classify.chosen_experiment(arguments, load_table(arguments, context), context)
        seconds = curve_seconds(job, name, values, job.data, context.threads)
        if wait := wait_advice(job.learner, seconds, job.data)[0]:
            print(wait, file=sys.stderr)
        return error_curve(job, name, values, context, Spoiled(arguments.spoil or Spoiled.BOTH))


def as_text(answer: Answer) -> str:
    return curve_text(answer) if isinstance(answer, ErrorCurve) else classify.as_text(answer)


def as_json(answer: Answer) -> dict[str, Any]:
    if not isinstance(answer, ErrorCurve):
        return classify.as_json(answer)
    return {
        "curve": answer.along.name,
        "test": answer.experiment.test.title,
        "measure": "rmse" if answer.is_number else "error_rate",
        "points": [point._asdict() | {"learner": str(point.learner)} for point in answer.points],
        "note": curve_note(answer),
    }
