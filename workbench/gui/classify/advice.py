"""What is worth saying before Train is pressed."""

from workbench.engine.context import Context
from workbench.engine.data.attribute import Kind, Role
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError, Remedy
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted, listed

Advice = tuple[str, Remedy | None]
_LONG_SECONDS = 20


def learner_advice(experiment: Experiment, table: Dataset, context: Context) -> Advice:
    """Why the learner will refuse the table or be slow on it. The sentence is empty where all is well."""
    learner = LEARNERS[experiment.learner.name]
    try:
        learner.check(table)
    except InputError as error:
        return str(error), error.remedy
    seconds = experiment.estimated_seconds(table, context.threads)
    if seconds <= _LONG_SECONDS:
        return "", None
    wait = counted(round(seconds, -1), "second") if seconds < 90 else counted(round(seconds / 60), "minute")
    message = f"{learner.short_title} may take about {wait} on {counted(len(table), 'row')}."
    if not learner.faster:
        return message, None
    faster = LEARNERS.parse(learner.faster)
    name = faster.changes_text if faster.name == learner.name else LEARNERS[faster.name].short_title
    return message, Remedy(f"Use {name}, which is faster", learner=learner.faster)


def text_advice(table: Dataset) -> Advice:
    unused = [f"“{a.name}”" for a in table.attributes if a.kind is Kind.TEXT and a.role is Role.INPUT]
    # With nothing else to learn from, the learner's own advice offers the same.
    if not (unused and table.input_attributes):
        return "", None
    return f"Learners leave out the text in {listed(unused, most=3)}.", Remedy("Learn from the words", step="words")
