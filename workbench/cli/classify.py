"""Train a learner, test it, and print a report with Weka's sections.

examples:
  workbench classify credit.csv
  workbench classify credit.csv --split 70 --learner j48:confidence=0.1,min_leaf=5
"""

from argparse import ArgumentParser, Namespace
from time import perf_counter
from typing import Any

from workbench.cli.methods import add_method_arguments, chosen_method
from workbench.cli.output import terminal_context
from workbench.cli.tables import add_table_arguments, load_table
from workbench.engine.evaluation import experiment
from workbench.engine.evaluation.result import Result
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.reports.text import text_report

# The result, and the seconds spent loading.
Answer = tuple[Result, float]


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("--learner", default="j48", metavar="SPEC", help="name or name:key=value,... (default: j48)")
    parser.add_argument(
        "--filter", action="append", default=[], metavar="SPEC", help="a step before learning; may be repeated"
    )
    add_method_arguments(parser)


def run(arguments: Namespace) -> Answer:
    learner, steps = LEARNERS.parse(arguments.learner), tuple(map(FILTERS.parse, arguments.filter))
    with terminal_context() as context:
        started = perf_counter()
        data = load_table(arguments, context)
        load_seconds = perf_counter() - started
        method = chosen_method(arguments, data, context)
        result = experiment.run(experiment.Experiment(data, learner, method, arguments.seed, steps), context)
    return result, load_seconds


def as_text(answer: Answer) -> str:
    return text_report(answer[0])


def as_json(answer: Answer) -> dict[str, Any]:
    result, load_seconds = answer
    scores, by_class = result.scores, result.scores.by_class
    names = ["confusion", "accuracy", "accuracy_interval", "error_rate", "baseline_accuracy", "kappa"]
    names += ["mae", "rmse", "rae", "rrse", "weighted_roc_auc"]
    return {
        "learner": str(result.experiment.learner),
        "test": result.experiment.test.title,
        "seed": result.experiment.seed,
        "notes": result.experiment.data.notes,
        "classes": result.classes,
        **{name: getattr(scores, name) for name in names},
        "by_class": {name: getattr(by_class, name) for name in ("precision", "recall", "f1", "roc_auc")},
        **result.model.facts(),
        "seconds": {"load": load_seconds, "fit": result.fit_seconds, "evaluate": result.evaluate_seconds},
    }
