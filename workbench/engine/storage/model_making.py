"""Taking from a result what a saved model needs, and leaving the training rows behind."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.scores import Scores
from workbench.engine.filters import FILTERS
from workbench.engine.filters.derive import Derivation
from workbench.engine.filters.filter import Transform
from workbench.engine.filters.set_aside import Relisted
from workbench.engine.filters.steps import needed_inputs
from workbench.engine.filters.value_edits import Relabelling
from workbench.engine.learners.ensembles.committee import Committee
from workbench.engine.learners.neighbours.model import NeighboursModel
from workbench.engine.learners.svm import SupportVectorModel
from workbench.engine.storage.check_rows import made_up_columns
from workbench.engine.storage.models import SavedModel, Testing

_STEPS_THAT_NAME_ROWS = ("set-cell", "pick-rows")


def model_of(result: Result, context: Context) -> SavedModel:
    experiment, pipeline, source = result.experiment, result.pipeline, result.experiment.data
    transforms, target = (*result.edits, *pipeline.transforms), result.data.target
    # One row is enough to learn which inputs and words the steps make.
    prepared = pipeline.prepare(result.data.take(np.arange(1)))
    inputs, used = [attribute.name for attribute in prepared.input_attributes], pipeline.model.used_attributes()
    needed = needed_inputs(transforms, inputs if used is None else used)
    learned_from = frozenset([*inputs, prepared.target.name])
    fitted, edited = _trimmed(pipeline.transforms, learned_from)
    edits, read = _trimmed(result.edits, edited)
    ranges = _ranges(result, needed, context)
    columns = made_up_columns(source.attributes, ranges, needed, transforms)
    whole = SavedModel(
        learner=pipeline.chosen or experiment.learner,
        steps=tuple(step for step in experiment.steps if step.name not in _STEPS_THAT_NAME_ROWS),
        seed=experiment.seed,
        table_name=source.name,
        training_rows=int(np.count_nonzero(result.data.labelled & (result.data.weights > 0))),
        source=replace(source.source, path="", tables=()),
        attributes=source.attributes,
        class_index=source.class_index,
        ranges=ranges,
        edits=result.edits,
        pipeline=pipeline,
        target=replace(target, name=prepared.target.name),
        baseline=result.training_baseline,
        needed=tuple(attribute.name for attribute in source.attributes if attribute.name in needed),
        keeps_rows=_keeps_rows(pipeline.model),
        testing=_testing(result),
        check_columns=columns,
        check_answers=np.zeros(0),
    )
    return replace(
        whole,
        attributes=_unlabelled(source.attributes, read),
        edits=edits,
        pipeline=replace(pipeline, transforms=fitted, attributes=_unlabelled(pipeline.attributes, learned_from)),
        check_answers=whole.answers_to(columns, context),
    )


def _trimmed(transforms: Sequence[Transform], outputs: frozenset[str]) -> tuple[tuple[Transform, ...], frozenset[str]]:
    """The transforms without those that list the labels of a column that is left out, and the columns they read."""
    kept: list[Transform] = []
    for transform in reversed(transforms):
        if isinstance(transform, Relisted):
            lists = {name: own for name, own in zip(transform.names, transform.values, strict=True) if name in outputs}
            kept.append(Relisted(tuple(lists), tuple(lists.values())))
        elif not isinstance(transform, Relabelling) or transform.name in outputs:
            kept.append(transform)
            outputs = transform.needs(outputs).union(transform.sources if isinstance(transform, Derivation) else ())
    return tuple(reversed(kept)), outputs


def _unlabelled(attributes: Sequence[Attribute], kept: Collection[str]) -> tuple[Attribute, ...]:
    """A column that was left out may hold people's names, so numbers stand in for its labels."""
    return tuple(a if a.name in kept else replace(a, values=tuple(map(str, range(len(a.values))))) for a in attributes)


def _ranges(result: Result, needed: Collection[str], context: Context) -> np.ndarray:
    """Over the rows that trained the model, apart from cells that were corrected. NaN where there is no range."""
    source, corrected = result.experiment.data, _corrected_rows(result)
    trained = np.isin(source.row_numbers, result.data.row_numbers)
    ranges = np.full((len(source.attributes), 2), np.nan)
    for index, attribute in enumerate(source.attributes):
        context.check()
        if attribute.is_ordered and attribute.name in needed:
            numbers, wrong = source.columns[index], corrected.get(attribute.name)
            rows = trained & ~np.isin(source.row_numbers, np.concatenate(wrong)) if wrong else trained
            ranges[index] = [end.reduce(numbers, initial=np.nan, where=rows) for end in (np.fmin, np.fmax)]
    return ranges


def _corrected_rows(result: Result) -> dict[str, list[np.ndarray]]:
    """By attribute: the numbers of the rows whose cell was changed by hand, or emptied by a formula."""
    data, corrected = result.data, dict[str, list[np.ndarray]]()
    for cell in (FILTERS.settings(step) for step in result.experiment.steps if step.name == "set-cell"):
        corrected.setdefault(cell["attribute"], []).append(np.array([cell["row"]]))
    rewritten = {edit.attribute.name for edit in result.edits if isinstance(edit, Derivation)}
    for index, attribute in enumerate(data.attributes):
        if attribute.name in rewritten:
            corrected.setdefault(attribute.name, []).append(data.row_numbers[data.missing(index)])
    return corrected


def _keeps_rows(model: object) -> bool:
    if isinstance(model, Committee):
        return any(map(_keeps_rows, model.members))
    return isinstance(model, NeighboursModel | SupportVectorModel)


def _testing(result: Result) -> Testing:
    scores, test = result.scores, result.experiment.test
    figures = {name: float(getattr(scores, name)) for name in ("mae", "rmse", "rae", "rrse", "baseline_rmse")}
    if isinstance(scores, Scores):
        figures["accuracy_low"], figures["accuracy_high"] = scores.accuracy_interval
        names = ["accuracy", "baseline_accuracy", "balanced_accuracy", "kappa"]
    else:
        names = ["correlation", "r2"]
    figures |= {name: float(getattr(scores, name)) for name in names}
    confusion = scores.confusion if isinstance(scores, Scores) else None
    rows, picked = result.distinct_tested_rows, result.experiment.picked
    return Testing(test.title, test.rows_name, rows, figures, result.classes, confusion, picked)
