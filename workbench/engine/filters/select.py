"""Keeping the attributes that say most about the class."""

from collections.abc import Iterable
from typing import NamedTuple

from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.filters.attribute_edits import Removal
from workbench.engine.filters.filter import Filter, Group, Timing, Transform
from workbench.engine.wording import counted

USUAL_FOLDS, MOST_FOLDS = 10, 100
WITH_A_LEARNER = ("permutation", "forward")


class Measure(NamedTuple):
    title: str
    summary: str
    # What a merit counts. A search has none: it chooses a set, and ranks nothing.
    unit: str = ""
    takes_numeric_class: bool = True

    @property
    def is_search(self) -> bool:
        return not self.unit

    @property
    def in_a_sentence(self) -> str:
        return self.title if self.title[-1].isupper() else self.title.lower()


MEASURES = {
    "info-gain": Measure(
        "Information gain",
        "How much knowing the attribute tells about the class. It favours attributes with many values.",
        "Information gain (bits)",
        takes_numeric_class=False,
    ),
    "gain-ratio": Measure(
        "Gain ratio",
        "Information gain over the attribute's own information, so that having many values is no advantage.",
        "Gain ratio",
        takes_numeric_class=False,
    ),
    "chi-squared": Measure(
        "Chi-squared",
        "How far the counts of values and classes are from what chance would give.",
        "Chi-squared",
        takes_numeric_class=False,
    ),
    "relieff": Measure(
        "ReliefF",
        "Whether the attribute tells similar rows of different classes apart. It sees attributes that work together.",
        "ReliefF weight",
    ),
    "permutation": Measure(
        "Permutation importance",
        "How much worse a model does, on rows it has not seen, when the attribute is shuffled.",
        "Rise in error on held-out rows",
    ),
    "cfs": Measure("CFS", "Looks for a set of attributes that each follow the class but not one another."),
    "forward": Measure("Forward selection", "Adds the attribute that helps a learner most, until none helps."),
}


def keeping(data: Dataset, places: Iterable[int]) -> Removal:
    """Removes all the `input_attributes` but these. The class, text and identifiers stay."""
    kept = set(places)
    return Removal(tuple(a.name for place, a in enumerate(data.input_attributes) if place not in kept))


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    # The one import that points forwards: some measures train learners.
    from workbench.engine.selection.choosing import choose

    return keeping(data, choose(data, settings, context).chosen)


def _describe(settings: Settings) -> str:
    measure = MEASURES[settings["by"]]
    how = measure.in_a_sentence + (f" with {settings['learner']}" if settings["by"] in WITH_A_LEARNER else "")
    if measure.is_search:
        return f"Keep the attributes chosen by {how}"
    return f"Keep the best {counted(settings['top'], 'attribute')} by {how}"


SELECT = Filter(
    name="select",
    aliases=("AttributeSelection",),
    title="Select attributes",
    summary="Keeps the attributes and words that say most about the class.",
    parameters=(
        Parameter("by", "Method", "info-gain", "How attributes are judged.", choices=tuple(MEASURES)),
        Parameter(
            "top",
            "Keep the best",
            10,
            "How many of the ranked attributes to keep.",
            low=1,
            only_if=("by", tuple(name for name, measure in MEASURES.items() if not measure.is_search)),
        ),
        Parameter(
            "learner",
            "Learner",
            "j48",
            "The learner that attributes are tried with, as name or name:key=value.",
            tried=("j48", "cart", "naive-bayes", "knn", "logistic", "linear", "random-forest"),
            only_if=("by", WITH_A_LEARNER),
        ),
        Parameter(
            "neighbours",
            "Neighbours",
            10,
            "Each row is compared with this many of its nearest rows in each class.",
            low=1,
            high=1000,
            only_if=("by", ("relieff",)),
        ),
        Parameter(
            "rows",
            "Most rows",
            2000,
            "From a longer table, this many rows are drawn at random for the slow comparisons.",
            low=0,
            step=1000,
            lowest_means="all",
            advanced=True,
            only_if=("by", ("relieff", *WITH_A_LEARNER)),
        ),
        Parameter(
            "candidates",
            "Most candidates",
            50,
            "Of more attributes, only the best so many by information gain (ReliefF for a numeric class) are tried.",
            low=0,
            step=10,
            lowest_means="all",
            advanced=True,
            only_if=("by", ("forward",)),
        ),
        Parameter(
            "locally_predictive",
            "Add locally predictive",
            True,
            "Afterwards, add each attribute that follows the class more closely than it follows any chosen one.",
            advanced=True,
            only_if=("by", ("cfs",)),
        ),
    ),
    timing=Timing.LEARNED,
    group=Group.LEARNED,
    describe=_describe,
    fit=_fit,
)
FILTERS = (SELECT,)
