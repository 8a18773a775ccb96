"""Saving a run's tree as code."""

import os
from pathlib import Path

from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.evaluation.result import Result
from workbench.engine.saving import replacing
from workbench.reports.code.portable import portable_tree
from workbench.reports.code.tree_python import tree_python
from workbench.reports.code.tree_sql import tree_sql

CODE_KINDS = {"py": "Python function", "sql": "SQL query"}


def check_code_path(path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower()[1:] not in CODE_KINDS:
        raise InputError(f"A tree's code is saved as .py or .sql, not as “{Path(path).name}”.")


def save_tree_code(result: Result, path: str | os.PathLike[str], context: Context) -> None:
    check_code_path(path)
    write = tree_python if Path(path).suffix.lower() == ".py" else tree_sql
    code = write(portable_tree(result, context))
    with replacing(path) as draft:
        draft.write_bytes(code.encode())
