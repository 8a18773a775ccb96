"""Every feature on tables of awkward shapes, through the Python API"""

import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Any

import numpy as np

from benchmarks.shapes import SHAPES, shape_file
from benchmarks.tables import Tables
from benchmarks.timing import print_heading
from workbench import engine
from workbench.drawing.tree_files import save_tree
from workbench.engine import workers
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.summary import histogram, summaries
from workbench.engine.errors import Stopped
from workbench.engine.evaluation import experiment
from workbench.engine.filters import FILTERS
from workbench.engine.filters.checks import check_data
from workbench.engine.filters.steps import fit_steps
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.projects import Project, load_project, save_project
from workbench.engine.warm_up import warm_up
from workbench.engine.wording import seconds_text
from workbench.reports.document.files import save_report
from workbench.reports.text import text_report

PATIENCE_SECONDS = 3
_PREDICTED_ROWS = 10_000
_STEPS = (
    *("replace-missing", "standardize", "discretize", "discretize:method=mdl", "one-hot", "pca", "drop-duplicates"),
    *("balance", "balance:method=smote", "remove-outliers", "words", "select", "select:by=cfs", "select:by=relieff"),
)


class Stopwatch:
    """Times each job once, and stops those that take too long."""

    def __init__(self, shape: str) -> None:
        self.shape, self.cells = shape, dict[str, str]()

    def __call__(self, name: str, job: Callable[[Context], Any], patience: float = PATIENCE_SECONDS) -> Any:
        """What the job returned, or None if it was stopped or does not suit the table."""
        context, answer = Context(interactive=True), None
        timer = threading.Timer(patience, context.stop)
        started = perf_counter()
        timer.start()
        try:
            answer = job(context)
            self.cells[name] = seconds_text(perf_counter() - started)
        except Stopped:
            self.cells[name] = f"> {perf_counter() - started:.0f} s"
            _wait_for_worker()
        except engine.InputError:
            self.cells[name] = "–"
        timer.cancel()
        return answer


def _wait_for_worker() -> None:
    workers.call(Context(interactive=True), abs, 0)


def _step(data: Dataset, step: str, context: Context) -> Dataset:
    return fit_steps(replace(data), [FILTERS.parse(step)], context)[0]


def _summaries(data: Dataset, context: Context) -> object:
    return summaries(data, data.inputs, context), [histogram(data, index) for index in data.inputs[:30]]


def _time_files(timed: Stopwatch, data: Dataset, folder: Path) -> None:
    for ending in ("csv", "arff", "json", "parquet", "xlsx"):
        path = folder / f"table.{ending}"
        timed(f"save as {ending}", partial(engine.save, data, path), 10 * PATIENCE_SECONDS)
        if path.exists() and ending != "csv":
            timed(f"open {ending}", lambda context, path=path: engine.load(path, context=context))
        path.unlink(missing_ok=True)


def _time_learner(timed: Stopwatch, name: str, data: Dataset) -> None:
    learner = LEARNERS[name]
    if not learner.classifies:
        data = replace(data, class_index=0) if data.attributes[0].is_ordered else data

    def fit(context: Context) -> object:
        learner.check(data)
        return learner.fit(data, learner.defaults, context)

    if model := timed(f"{name}, fit", fit):
        timed(f"{name}, predict", partial(model.predict, data.take(np.arange(min(len(data), _PREDICTED_ROWS)))))


def _time_result(timed: Stopwatch, job: experiment.Experiment, file: Path, folder: Path) -> None:
    long = 20 * PATIENCE_SECONDS
    if (result := timed("J48, model and 70% split", partial(experiment.run, job), long)) is None:
        return
    model, project = folder / "j48.wbmodel", folder / "work.wbproject"
    timed("text report", lambda context: text_report(result))
    timed("tree as SVG", lambda context: save_tree(result.model.tree, folder / "tree.svg"))
    for ending in ("html", "pdf"):
        timed(f"report as {ending}", partial(save_report, result, folder / f"report.{ending}"), long)
    timed("save the model", partial(engine.save_model, result, model), long)
    saved = timed("open the model", partial(engine.load_model, model), long)
    timed("score the file", lambda job: engine.predict(saved, file, context=job).save(folder / "out.csv", job), long)
    work = Project(job.data, results=(result,), run_names=("J48",))
    timed("save the project", partial(save_project, work, project), long)
    timed("open the project", partial(load_project, project), long)


def time_shape(shape: str) -> dict[str, str]:
    timed, file = Stopwatch(shape), shape_file(shape)
    data = timed("open csv", lambda context: engine.load(file, context=context), 10 * PATIENCE_SECONDS)
    steps = () if data.input_attributes else (FILTERS.parse("words"),)
    table = fit_steps(data, steps, Context())[0]
    with tempfile.TemporaryDirectory() as scratch:
        _time_files(timed, data, Path(scratch))
        timed("summaries and histograms", partial(_summaries, data))
        timed("check the data", partial(check_data, data))
        for step in _STEPS:
            timed(step, partial(_step, data if step == "words" else table, step))
        for learner in LEARNERS.entries:
            _time_learner(timed, learner.name, table)
        job = experiment.Experiment(data, LEARNERS.parse("j48"), engine.Split(), steps=steps)
        _time_result(timed, job, file, Path(scratch))
    return timed.cells


def _rows(columns: list[dict[str, str]]) -> Iterator[str]:
    for name in dict.fromkeys(name for column in columns for name in column):
        yield f"| {name} | {' | '.join(column.get(name, '') for column in columns)} |"


def run(tables: Tables) -> None:
    warm_up()
    _wait_for_worker()
    # The first pass loads whatever the jobs import.
    time_shape(next(iter(SHAPES)))
    columns = [time_shape(shape) for shape in SHAPES]
    print_heading("job", *SHAPES)
    print("\n".join(_rows(columns)))
