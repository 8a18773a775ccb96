"""What was recorded beside the kept files, to compare with what a later release makes of them."""

from pathlib import Path

from workbench.engine.filters import FILTERS
from workbench.engine.learners import LEARNERS

PROJECTS = Path(__file__).parent / "projects"


def project_facts(project):
    source = project.source
    return {
        "rows": [[source.cell_text(row, column) for column in range(4)] for row in range(len(source))],
        "decimal": source.source.found.decimal,
        "steps": [str(step) for step in project.steps],
        "runs": list(project.run_names),
        "current run": project.current_run,
        "hidden rows": project.hidden_rows(source).tolist() if project.hidden_rows else [],
        "matrices": [result.scores.confusion.tolist() for result in project.results if result.classes],
        "answers": [result.pipeline.predict(result.data).round(6).tolist() for result in project.results],
    }


def catalogue_facts():
    """Each option's default and choices."""
    return {
        f"{catalogue.noun} {entry.name}": {p.name: [p.default, *p.choices] for p in entry.parameters}
        for catalogue in (LEARNERS, FILTERS)
        for entry in catalogue
    }
