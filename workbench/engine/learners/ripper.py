"""RIPPER: Cohen's repeated incremental pruning to produce error reduction."""

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.table_size import TableSize


def fit(data: Dataset, settings: Settings, context: Context) -> Model:
    from workbench.engine.learners.rule_lists.ordered_rules import learn_rule_list

    return learn_rule_list(data, settings, context)


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """Each rule takes some passes over the table, and the rules grow with the root of the rows and of the classes."""
    size, passes = TableSize.of(data), 1 + 2 * settings["optimisations"] * settings["pruned"]
    known_cells = size.cells - size.missing * size.inputs
    return 4e-10 * passes * size.rows**1.5 * (size.classes - 1) ** 0.5 * (known_cells + 10) * (1 - size.missing)


LEARNER = Learner(
    name="ripper",
    title="RIPPER rules",
    short_title="RIPPER",
    aliases=("JRip",),
    summary="A short list of IF–THEN rules, rarest class first. The first rule that fits a row decides.",
    fit=fit,
    estimate_seconds=estimate_seconds,
    faster="j48",
    parameters=(
        Parameter(
            "min_rows",
            "Rows a rule",
            2,
            "The fewest rows that a rule must cover as it grows. Higher values give fewer, broader rules.",
            low=1,
            high=1_000_000,
            tried=(1, 2, 5, 10, 20, 50),
        ),
        Parameter("pruned", "Prune", True, "Cut back rules that probably fit chance, not a pattern.", advanced=True),
        Parameter(
            "optimisations",
            "Optimisations",
            2,
            "How many times each rule is grown again and replaced if the new one is better.",
            low=0,
            high=20,
            tried=(0, 1, 2, 4, 8),
            advanced=True,
            only_if=("pruned", (True,)),
        ),
    ),
)
