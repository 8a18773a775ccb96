"""Saying before a job starts that it will take long."""

from workbench.engine.catalogue import Spec
from workbench.engine.errors import Remedy
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted

_LONG_SECONDS = 20


def wait_advice(spec: Spec, seconds: float, rows: int) -> tuple[str, Remedy | None]:
    """A sentence on the wait, which is empty if that is short, and a faster learner if there is one."""
    if seconds <= _LONG_SECONDS:
        return "", None
    learner = LEARNERS[spec.name]
    message = f"{learner.short_title} may take about {_rounded(seconds)} on {counted(rows, 'row')}."
    if not learner.faster:
        return message, None
    faster = LEARNERS.parse(learner.faster)
    name = faster.changes_text if faster.name == learner.name else LEARNERS[faster.name].short_title
    return message, Remedy(f"Use {name}, which is faster", learner=learner.faster)


def _rounded(seconds: float) -> str:
    if seconds < 90:
        return counted(round(seconds, -1), "second")
    return counted(round(seconds / 60), "minute") if seconds < 90 * 60 else counted(round(seconds / 3600), "hour")
