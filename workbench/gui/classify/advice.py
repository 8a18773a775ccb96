"""What is worth saying before Train is pressed."""

from workbench.engine.catalogue import join_names
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError, Remedy
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.waiting import wait_advice
from workbench.engine.filters import FILTERS
from workbench.engine.filters.choosing import names_at, quoted
from workbench.engine.filters.duplicates import repeated_rows
from workbench.engine.filters.giveaways import giveaways
from workbench.engine.filters.words import prose_names
from workbench.engine.learners import LEARNERS

Advice = tuple[str, Remedy | None]
# Fewer repeated rows cannot move a score by much.
_LEAST_REPEATS, _LEAST_REPEATED_SHARE = 10, 0.005


def learner_advice(experiment: Experiment, table: Dataset, context: Context) -> Advice:
    """Why the learner will refuse the table or be slow on it. The sentence is empty where all is well."""
    learner = LEARNERS[experiment.learner.name]
    try:
        learner.check(table)
    except InputError as error:
        return str(error), error.remedy
    return wait_advice(experiment.learner, experiment.estimated_seconds(table, context.threads), table)


def table_advice(edited: Dataset, table: Dataset, context: Context) -> Advice:
    """The gravest thing about the table: what would flatter every score, or else what learners would leave out.

    `edited` has had only the steps that are applied once, so it has none of the copies that balancing makes.
    """
    if edited.class_index is not None:
        if names := names_at(edited, giveaways(edited, edited.inputs, context)):
            verb, them = ("alone predicts", "it") if len(names) == 1 else ("each predict", "them")
            message = (
                f"{quoted(names)} {verb} the class almost perfectly. If that is known only afterwards, scores flatter."
            )
            return message, Remedy(f"Ignore {them}", step=str(FILTERS["ignore"].spec(attributes=join_names(names))))
        repeats = int(repeated_rows(edited, (), context).sum())
        if repeats >= max(_LEAST_REPEATS, _LEAST_REPEATED_SHARE * len(edited)):
            message = (
                f"{repeats:,} rows repeat an earlier row. If they are copies and not separate cases, scores flatter."
            )
            return message, Remedy("Drop the repeats", step="drop-duplicates")
    return _text_advice(table)


def _text_advice(table: Dataset) -> Advice:
    names = prose_names(table)
    # With nothing else to learn from, the learner's own advice offers the same.
    if not (names and table.input_attributes):
        return "", None
    step = FILTERS["words"].spec(attributes=join_names(names))
    return f"Learners leave out the text in {quoted(names)}.", Remedy("Learn from the words", step=str(step))
