"""Train a learner, test it, and print a report with Weka's sections.

examples:
  workbench classify credit.csv
  workbench classify credit.csv --split 70 --learner j48:confidence=0.1,min_leaf=5
  workbench classify messages.csv --filter words --learner naive-bayes --threshold f1
"""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from time import perf_counter
from typing import Any

from workbench.cli.decisions import add_decision_arguments, chosen_decision
from workbench.cli.methods import add_method_arguments, chosen_method
from workbench.cli.output import terminal_context
from workbench.cli.result_files import add_file_arguments, check_files, write_files
from workbench.cli.result_json import result_json
from workbench.cli.tables import add_table_arguments, load_table
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation import experiment
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.tuning import Tuning
from workbench.engine.evaluation.waiting import wait_advice
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.reports.text import text_report

# The result, and the seconds spent loading.
Answer = tuple[Result, float]


def add_arguments(parser: ArgumentParser) -> None:
    add_table_arguments(parser)
    parser.add_argument("--learner", default="j48", metavar="SPEC", help="name or name:key=value,... (default: j48)")
    add_method_arguments(parser)
    add_decision_arguments(parser)
    add_file_arguments(parser)


def chosen_experiment(arguments: Namespace, data: Dataset, context: Context) -> experiment.Experiment:
    learner, steps = LEARNERS.parse(arguments.learner), tuple(map(FILTERS.parse, arguments.filter))
    return experiment.Experiment(data, learner, chosen_method(arguments, data, context), arguments.seed, steps)


def run(arguments: Namespace, tuning: Tuning | None = None) -> Answer:
    learner = LEARNERS.parse(arguments.learner)
    check_files(arguments)
    with terminal_context() as context:
        started = perf_counter()
        data = load_table(arguments, context)
        load_seconds = perf_counter() - started
        job = replace(chosen_experiment(arguments, data, context), tuning=tuning)
        if decision := chosen_decision(arguments, job, context):
            job = replace(job, decision=decision)
        wait, remedy = wait_advice(learner, job.estimated_seconds(data, context.threads), data)
        if wait:
            print(wait + (f" --learner {remedy.learner} is faster." if remedy else ""), file=sys.stderr)
        result = experiment.run(job, context)
        write_files(arguments, result, context)
    return result, load_seconds


def as_text(answer: Answer) -> str:
    return text_report(answer[0])


def as_json(answer: Answer) -> dict[str, Any]:
    return result_json(*answer)
