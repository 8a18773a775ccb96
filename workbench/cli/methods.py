"""The arguments that say how to test."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from workbench.cli.tables import naming_the_flag
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.errors import InputError
from workbench.engine.evaluation import methods
from workbench.engine.evaluation.folds import Order


def add_method_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--filter", action="append", default=[], metavar="SPEC", help="a step before learning; may be repeated"
    )
    group = parser.add_argument_group("testing")
    way = group.add_mutually_exclusive_group().add_argument
    way("--cv", type=int, metavar="K", help="K-fold cross-validation (the default, with 10)")
    way(
        "--split",
        type=_shares,
        metavar="PERCENT",
        help="70 trains on 70%% of the rows; 70/15/15 also hides a test part",
    )
    way("--leave-one-out", action="store_true", help="test each row with a model of all the others")
    way("--bootstrap", type=int, metavar="N", help="train on N samples drawn with replacement, and test on the rest")
    way("--test", metavar="FILE", help="test on another file")
    way("--training-set", action="store_true", help="test on the training rows, which flatters")
    add = group.add_argument
    add("--repeats", type=int, metavar="N", help="run the cross-validation N times")
    add("--order", choices=[str(order) for order in Order], help="how a split or cross-validation deals the rows")
    add("--group", default="", metavar="NAME", help="keep rows with the same value of this attribute together")
    add("--final", action="store_true", help="with 70/15/15: score the hidden test part")
    add("--seed", type=int, default=1, metavar="N", help="for all that is random (default: 1)")


def _shares(text: str) -> list[float]:
    try:
        shares = [float(part.removesuffix("%")) for part in text.split("/")]
    except ValueError:
        shares = []
    if not (len(shares) == 1 or (len(shares) <= 3 and abs(sum(shares) - 100) < 1e-6)):
        raise ArgumentTypeError(f"“{text}” is neither a percentage nor parts that add up to 100, such as 70/15/15")
    return shares


def chosen_method(arguments: Namespace, data: Dataset, context: Context) -> methods.Method:
    method = _method(arguments, data, context)
    for flag in ("repeats", "order", "final", "group"):
        given = getattr(arguments, flag)
        if given not in (None, False, "") and getattr(method, flag, None) != given:
            raise InputError(f"--{flag} does not apply when testing by {method.name}.")
    return method


def _method(arguments: Namespace, data: Dataset, context: Context) -> methods.Method:
    dealing: dict[str, Any] = {"group": arguments.group} | (
        {"order": Order(arguments.order)} if arguments.order else {}
    )
    if arguments.split and len(arguments.split) == 3:
        return methods.ThreeWaySplit(*arguments.split[:2], **dealing | {"final": arguments.final})
    if arguments.split:
        return methods.Split(arguments.split[0], **dealing)
    if arguments.leave_one_out:
        return methods.LeaveOneOut(group=arguments.group)
    if arguments.bootstrap is not None:
        return methods.Bootstrap(arguments.bootstrap, group=arguments.group)
    if arguments.test is not None:
        from workbench.engine.evaluation.supplied import load_test

        # The flag that settles the order of days and months serves the test file too.
        options = ReadOptions(date_order=data.source.asked.date_order)
        with naming_the_flag():
            return load_test(arguments.test, data, filters=arguments.filter, options=options, context=context)
    if arguments.training_set:
        return methods.TrainingSet()
    counts = {"fold_count": arguments.cv, "repeats": arguments.repeats}
    return methods.CrossValidation(**{name: n for name, n in counts.items() if n is not None}, **dealing)
