"""The arguments of every command that reads a table."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from workbench.engine.context import Context

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset


def add_table_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a CSV, JSON or ARFF table")
    parser.add_argument(
        "--class", dest="class_name", metavar="NAME", help="the attribute to predict (default: the last usable one)"
    )


def load_table(arguments: Namespace, context: Context) -> "Dataset":
    from workbench.engine.data.reading.files import load

    return load(arguments.file, class_name=arguments.class_name, context=context)
