"""Writes the project that every later release must open: `python -m tests.saved.make_project`."""

import json
from pathlib import Path

from workbench import engine
from workbench.engine.context import Context
from workbench.engine.evaluation.experiment import Experiment, run
from workbench.engine.evaluation.hiding import HiddenRows
from workbench.engine.evaluation.methods import CrossValidation, Split, ThreeWaySplit
from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.archive import FORMAT_VERSION
from workbench.engine.storage.projects import Project, save_project

FOLDER = Path(__file__).parent / "projects"
STEPS = ("pick-rows:rows=2;5,action=remove", "words", "replace-missing")
RUNS = {"j48": CrossValidation(3), "naive-bayes": Split(70), "oner": ThreeWaySplit()}


def facts(project):
    return {
        "rows": [[project.source.cell_text(row, column) for column in range(4)] for row in range(len(project.source))],
        "decimal": project.source.source.found.decimal,
        "steps": [str(step) for step in project.steps],
        "runs": list(project.run_names),
        "current run": project.current_run,
        "hidden rows": project.hidden_rows(project.source).tolist(),
        "matrices": [result.scores.confusion.tolist() for result in project.results],
        "answers": [result.pipeline.predict(result.data).round(6).tolist() for result in project.results],
    }


def make():
    lines = ["note;size;sent;kind"] + [
        f"{'win cash' if i % 3 else 'see you'} at {i};{f'{i % 7},5' if i % 9 else ''};2024-03-{i + 1:02};"
        + ("spam" if i % 3 and i % 10 else "ham")
        for i in range(30)
    ]
    pasted, steps = "\n".join(lines), tuple(map(FILTERS.parse, STEPS))
    source = engine.load_text(pasted)
    results = (run(Experiment(source, LEARNERS.parse(name), test, 1, steps), Context()) for name, test in RUNS.items())
    project = Project(source, "", pasted, steps, tuple(results), tuple(RUNS), 1, HiddenRows(ThreeWaySplit(), 1))
    path = FOLDER / f"format-{FORMAT_VERSION}.wbproject"
    FOLDER.mkdir(exist_ok=True)
    save_project(project, path)
    path.with_suffix(".json").write_text(json.dumps(facts(project)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    make()
