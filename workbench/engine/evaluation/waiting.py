"""Saying before a job starts that it will take long."""

from workbench.engine.catalogue import Spec
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import Remedy
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted

LONG_SECONDS = 20


def wait_advice(spec: Spec, seconds: float, table: Dataset) -> tuple[str, Remedy | None]:
    """A sentence on the wait, which is empty if that is short, and a faster learner if there is one."""
    if seconds <= LONG_SECONDS:
        return "", None
    learner = LEARNERS[spec.name]
    message = f"{learner.short_title} may take about {_rounded(seconds)} on {counted(len(table), 'row')}."
    faster = LEARNERS.parse(choice := learner.faster_choice(table, LEARNERS.settings(spec)))
    if faster == Spec(spec.name):
        return message, None
    name = faster.changes_text if faster.name == learner.name else LEARNERS[faster.name].short_title
    return message, Remedy(f"Use {name}, which is faster", learner=choice)


def _rounded(seconds: float) -> str:
    if seconds < 90:
        return counted(round(seconds, -1), "second")
    return counted(round(seconds / 60), "minute") if seconds < 90 * 60 else counted(round(seconds / 3600), "hour")
