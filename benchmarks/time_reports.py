"""Reports and code"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.tables import Tables
from benchmarks.timing import best_seconds, print_heading, print_timing
from workbench import engine
from workbench.engine.context import Context
from workbench.reports.code.files import save_tree_code
from workbench.reports.document.files import save_joint_report, save_report

_FILES = {"report.pdf": save_report, "report.html": save_report, "tree.py": save_tree_code, "tree.sql": save_tree_code}


def run(tables: Tables) -> None:
    print_heading("job", "Workbench")
    with TemporaryDirectory() as folder:
        for name, file in (tables.public("credit.a") | {"100,000 rows": tables.made(100_000)}).items():
            result = engine.classify(engine.load(file), test=engine.Split())
            for output, save in _FILES.items():
                print_timing(f"{output}, {name}", best_seconds(partial(save, result, Path(folder, output), Context())))
            joint = partial(save_joint_report, [("J48", result)] * 5, Path(folder, "runs.pdf"), Context())
            print_timing(f"a report on five runs, {name}", best_seconds(joint))
