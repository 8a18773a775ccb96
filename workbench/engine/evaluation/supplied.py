"""Reading a test file to match the training table."""

import os
from collections.abc import Sequence

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.data.reading.matching import read_matching
from workbench.engine.data.reading.options import ReadOptions
from workbench.engine.evaluation.methods import SuppliedTest
from workbench.engine.filters import FILTERS
from workbench.engine.filters.steps import fit_steps, needed_inputs


def load_test(
    path: str | os.PathLike[str],
    data: Dataset,
    *,
    filters: Sequence[str | Spec] = (),
    options: ReadOptions | None = None,
    context: Context | None = None,
) -> SuppliedTest:
    """The file must have the class, and every column of `data` that a learner could use after the filters.

    What was decided in reading it is in the notes of the result's `table`.
    """
    context = context or Context()
    prepared, transforms = fit_steps(data, map(FILTERS.parse, filters), context)
    needed = needed_inputs(transforms, (a.name for a in (*prepared.input_attributes, prepared.target)))
    class_name = None if data.class_index is None else data.target.name
    matched = read_matching(
        path,
        data.attributes,
        class_name,
        trained=data.source,
        needed=needed,
        options=options,
        keep_unseen=True,
        context=context,
    )
    return SuppliedTest(matched.data)
