"""The arguments that save parts of a result. What each needs is imported only when it is asked for."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.result import Result
from workbench.engine.learners import LEARNERS
from workbench.engine.saving import is_same_file
from workbench.engine.wording import counted


def add_file_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("saving").add_argument
    add("--save-model", metavar="F", help="save the model as a .wbmodel file, for workbench predict")
    add("--save-tree", metavar="F", help="draw the tree as .png, .svg or .pdf, or write it as .dot or .txt")
    add("--report", metavar="F", help="write a report of the run as .html or .pdf")
    add("--save-script", metavar="F", help="write a .py script that repeats the run")
    add("--save-code", metavar="F", help="write the tree as a Python function (.py) or a SQL query (.sql)")


def check_files(arguments: Namespace) -> None:
    """Refuse a file name before the training, not after it."""
    paths = arguments.save_model, arguments.save_tree, arguments.report, arguments.save_script, arguments.save_code
    named = [Path(path) for path in paths if path]
    for path in named:
        if not path.parent.is_dir():
            raise InputError(f"Cannot save {path}: there is no folder {path.parent}.")
        if is_same_file(path, arguments.file) or named.count(path) > 1:
            raise InputError(f"{path} is named twice, so one file would replace the other. Use another name.")
    if arguments.save_model:
        from workbench.engine.storage.models import check_model_path

        check_model_path(arguments.save_model)
    if arguments.save_tree:
        from workbench.drawing.tree_files import check_tree_path

        check_tree_path(arguments.save_tree)
    if arguments.report:
        from workbench.reports.document.files import check_report_path

        check_report_path(arguments.report)
    if arguments.save_script:
        from workbench.reports.code.script import check_script_path

        check_script_path(arguments.save_script)
    if arguments.save_code:
        from workbench.reports.code.files import check_code_path

        check_code_path(arguments.save_code)


def write_files(arguments: Namespace, result: Result, context: Context) -> None:
    """Those that a learner or a step can rule out come last, so that the others are not lost."""
    if arguments.save_model:
        from workbench.engine.storage.models import KEEPS_ROWS, save_model

        if save_model(result, arguments.save_model, context).keeps_rows:
            print(KEEPS_ROWS, file=sys.stderr)
    if arguments.report:
        from workbench.reports.document.files import save_report

        save_report(result, arguments.report, context)
    if arguments.save_script:
        from workbench.reports.code.script import copies_text, save_script

        if copies := save_script(result, arguments.save_script, context):
            print(copies_text(copies), file=sys.stderr)
    if arguments.save_tree:
        _save_tree(result, arguments.save_tree)
    if arguments.save_code:
        from workbench.reports.code.files import save_tree_code

        save_tree_code(result, arguments.save_code, context)


def _save_tree(result: Result, path: str) -> None:
    from workbench.drawing.tree_files import save_tree
    from workbench.reports.units import units_sentence

    learner = LEARNERS[result.experiment.learner.name].short_title
    if (tree := getattr(result.model, "tree", None)) is None:
        raise InputError(f"{learner} is not one tree, so --save-tree has nothing to draw. Use j48, cart or id3.")
    caption = f"{learner}, built on {result.fold_name(None)} ({counted(len(result.data), 'row')})"
    save_tree(tree, path, ". ".join(filter(None, [caption, units_sentence(result.pipeline)])))
