"""Turning rows that the user has picked into a step."""

import numpy as np

from workbench.engine.catalogue import Spec
from workbench.engine.context import Context
from workbench.engine.filters import FILTERS
from workbench.engine.filters.row_edits import row_list_text
from workbench.gui.jobs import Lane
from workbench.gui.session import Session


def pick_rows(session: Session, numbers: np.ndarray, action: str, lane: Lane) -> None:
    """Keep or remove the rows that have these numbers in the file."""
    prepared = session.prepared
    assert prepared is not None

    def step(_: Context) -> Spec:
        # Rows that are held back were not on offer, so keeping some rows must not drop them.
        held = prepared.work.source.row_numbers[prepared.held_rows]
        picked = np.concatenate([numbers, held]) if action == "keep" else numbers
        return FILTERS["pick-rows"].spec(rows=row_list_text(picked), action=action)

    lane.start(step, lambda picking: session.add_steps([picking], before_folds=True))
