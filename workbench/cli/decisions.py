"""The arguments that say how probabilities become classes."""

from argparse import ArgumentParser, Namespace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.decisions import AIMS, BestThreshold, Costs, Decision, Threshold
from workbench.engine.evaluation.experiment import Experiment


def add_decision_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("choosing a class", "The most probable one, unless one of these is given.")
    way = group.add_mutually_exclusive_group().add_argument
    way("--threshold", metavar="P", help=f"a probability, or the score to choose one for: {', '.join(AIMS)}")
    way("--costs", metavar="MATRIX", help="a line for each actual class, as in 0,5;1,0")
    group.add_argument("--positive", metavar="CLASS", help="the class that the threshold is for (default: the rarest)")


def chosen_decision(arguments: Namespace, experiment: Experiment, context: Context) -> Decision | BestThreshold | None:
    if arguments.threshold is None and arguments.positive is not None:
        raise InputError("--positive names the class of a --threshold. The report gives every class's scores.")
    if arguments.costs is not None:
        lines = arguments.costs.split(";")
        return Costs(tuple(tuple(_number(cost, "--costs") for cost in line.split(",")) for line in lines))
    if arguments.threshold is None:
        return None
    positive = arguments.positive or _rarest_class(experiment, context)
    if arguments.threshold in AIMS:
        return BestThreshold(positive, arguments.threshold)
    return Threshold(positive, _number(arguments.threshold, "--threshold"))


def _number(text: str, flag: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(f"“{text}” in {flag} is not a number. See `workbench classify --help`.") from None


def _rarest_class(experiment: Experiment, context: Context) -> str:
    data, _ = experiment.edit(context)
    if not data.target.is_nominal:
        return ""
    counts = data.class_counts()
    return data.target.values[np.where(counts > 0, counts, np.inf).argmin()]
