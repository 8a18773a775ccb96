"""A new attribute from a formula."""

from dataclasses import dataclass

import numpy as np

from workbench.engine.catalogue import Holds, Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind, Role
from workbench.engine.data.dataset import MISSING_CODE, Dataset
from workbench.engine.filters.choosing import check_can_be_class, check_name_is_free
from workbench.engine.filters.columns import spliced
from workbench.engine.filters.conversion import codes_of, values_of
from workbench.engine.filters.filter import Filter, Group, Timing, Transform


@dataclass(frozen=True)
class Derivation(Transform):
    attribute: Attribute
    formula: str
    # The attributes and words that the formula uses. The new attribute takes the place of one with its name.
    sources: tuple[str, ...]

    def apply(self, data: Dataset) -> Dataset:
        from workbench.engine.filters.formula.evaluating import evaluate

        cells = evaluate(data, self.formula, self.sources)[0].cells
        if self.attribute.is_nominal and isinstance(cells, np.ndarray):
            cells = np.nan_to_num(cells, nan=MISSING_CODE).astype(np.int32)
        elif self.attribute.is_nominal:
            cells = codes_of(cells, self.attribute.values)
        if self.attribute.name in self.sources:
            return data.with_column(data.index(self.attribute.name), self.attribute, cells)
        return spliced(data, {}, [(self.attribute, cells)])

    def needs(self, outputs: frozenset[str]) -> frozenset[str]:
        name = self.attribute.name
        return (outputs - {name}).union(self.sources) if name in outputs else outputs


def _fit(data: Dataset, settings: Settings, context: Context) -> Transform:
    from workbench.engine.filters.formula.evaluating import evaluate
    from workbench.engine.filters.formula.values import TRUTH_LABELS, Sort

    name, (answer, sources) = settings["name"], evaluate(data, settings["formula"])
    kind, values = Kind.DATE if answer.sort is Sort.DATE else Kind.NUMERIC, tuple[str, ...]()
    if answer.sort is Sort.TRUTH:
        kind, values = Kind.NOMINAL, TRUTH_LABELS
    elif answer.sort is Sort.TEXT:
        kind, values = (Kind.TEXT, ()) if answer.is_free_text else (Kind.NOMINAL, values_of(answer.cells, name))
    role = Role.INPUT
    if name in sources and any(attribute.name == name for attribute in data.attributes):
        check_can_be_class(data, data.index(name), kind)
        role = data.attributes[data.index(name)].role
    else:
        check_name_is_free(data, name)
    return Derivation(Attribute(name, kind, values, role), settings["formula"], sources)


FILTERS = (
    Filter(
        name="derive",
        aliases=("AddExpression",),
        title="Derive an attribute",
        summary="Works out a new attribute from a formula, or changes one that the formula itself uses.",
        parameters=(
            Parameter("name", "Name", "", "What the new attribute is called."),
            Parameter(
                "formula",
                "Formula",
                "",
                "Such as: weight / height ^ 2, or if(age < 18, 'child', 'adult')",
                holds=Holds.FORMULA,
            ),
        ),
        timing=Timing.EDIT,
        group=Group.ATTRIBUTES,
        describe=lambda settings: f"Derive “{settings['name']}” = {settings['formula']}",
        fit=_fit,
    ),
)
