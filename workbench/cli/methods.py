"""The arguments that say how to test."""

from argparse import ArgumentParser, Namespace

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.methods import CrossValidation, Method, Split, TrainingSet


def add_method_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="for shuffling the rows (default: 1)")
    test = parser.add_mutually_exclusive_group()
    test.add_argument("--cv", type=int, metavar="K", help="test by K-fold cross-validation (the default, with 10)")
    test.add_argument("--split", type=float, metavar="PERCENT", help="train on this share of the rows, test the rest")
    test.add_argument("--training-set", action="store_true", help="test on the training rows, which flatters")


def chosen_method(arguments: Namespace, data: Dataset, context: Context) -> Method:
    if arguments.split is not None:
        return Split(arguments.split)
    if arguments.training_set:
        return TrainingSet()
    return CrossValidation() if arguments.cv is None else CrossValidation(arguments.cv)
