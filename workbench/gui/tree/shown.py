"""Which of a run's models is on screen: the one built on all the data, a tested one, or a preview."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractListModel, Signal
from PySide6.QtWidgets import QListView, QWidget

from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.evaluation.experiment import Experiment
from workbench.engine.evaluation.pipeline import Pipeline
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.tree_model import TreeModel
from workbench.engine.trees.explaining import Explanation
from workbench.engine.trees.tree import Tree
from workbench.engine.wording import counted
from workbench.gui.jobs import Lane
from workbench.gui.widgets.basics import combo_box, label, row
from workbench.gui.widgets.tables import ROOT, Index, Role
from workbench.reports.units import rescaled_names

# The titles of the two pages, which open each other.
TREE_PAGE, RULES_PAGE = "Tree", "Rules"
_CHOOSER_TIP = (
    "The scores come from models that were built without their test rows. The one built on all the data is the one "
    "to use, but it may differ from them."
)


@dataclass(frozen=True, eq=False)
class Shown:
    result: Result
    # None for a model built on all the data that was not itself tested.
    fold: int | None
    pipeline: Pipeline
    # The rows that it was tested on, as it saw them, and for a tree their counts at each node.
    tested: Dataset | None = None
    test_counts: np.ndarray | None = None
    # The setting of a tree that is not the run's own.
    previewed: str = ""
    # Remembers the training rows and their sorted lists from one node to the next.
    _memory: Context = field(default_factory=Context)

    @property
    def model(self) -> TreeModel:
        assert isinstance(self.pipeline.model, TreeModel)
        return self.pipeline.model

    @property
    def tree(self) -> Tree:
        return self.model.tree

    @property
    def caption(self) -> str:
        result = self.result
        size = self.pipeline.model.size()
        ending = f" · {size[0]:,} {size[1]}" if size else ""
        ending += " · numbers rescaled by the steps" * bool(rescaled_names(self.pipeline))
        if self.previewed:
            return f"Preview, {self.previewed}{ending}"
        if self.fold is not None and not result.tested_final_model:
            return f"Tested in {result.fold_name(self.fold)}{ending}"
        rows = counted(len(result.data), "row")
        built = f"Built on the {rows} not held back" if len(result.experiment.hidden_rows) else f"Built on all {rows}"
        return f"{built}{ending} · {'not the one tested' if self.fold is None else 'the one tested'}"

    def training(self, context: Context) -> Dataset:
        return self._remembering(context).shared(self.result, _training_rows, self.fold)

    def explain(self, node: int, context: Context) -> Explanation:
        return self.model.explain(self.training(context), node, self._remembering(context))

    def preview(self, model: TreeModel, setting: str) -> "Shown":
        """Another tree built on all the data."""
        memory = self._memory if self.fold is None else Context()
        return Shown(self.result, None, replace(self.result.pipeline, model=model), previewed=setting, _memory=memory)

    def _remembering(self, context: Context) -> Context:
        return replace(self._memory, stop_flag=context.stop_flag, interactive=True)


class Spot(NamedTuple):
    """Where one page opens another. The node is -1 for none."""

    shown: Shown
    node: int


def _training_rows(result: Result, context: Context, fold: int | None) -> Dataset:
    return result.training_data(fold, context)


def untuned(result: Result) -> Experiment:
    """The run with the settings that its model has. Another search would overrule a setting changed from here."""
    experiment, chosen = result.experiment, result.pipeline.chosen
    return replace(experiment, learner=chosen, tuning=None, picked="tuned setting") if chosen else experiment


def final_fold(result: Result) -> int | None:
    """What stands for the model built on all the data."""
    return 0 if result.tested_final_model else None


def load_shown(result: Result, fold: int | None, context: Context) -> Shown:
    pipeline = result.fold_pipeline(fold, context)
    if fold is None or (result.tested_final_model and result.test_data is result.data):
        return Shown(result, fold, pipeline)
    tested = pipeline.prepare(result.tested_data(fold))
    counts = pipeline.model.tree.class_counts(tested) if isinstance(pipeline.model, TreeModel) else None
    return Shown(result, fold, pipeline, tested, counts)


class _Choices(QAbstractListModel):
    """Leave-one-out has a fold for each row, so names are made when they are asked for."""

    result: Result | None = None

    def set_result(self, result: Result) -> None:
        self.beginResetModel()
        self.result = result
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        if self.result is None or parent.isValid():
            return 0
        return 1 if self.result.tested_final_model else 1 + len(self.result.folds)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if self.result is None or role not in (Role.DisplayRole, Role.EditRole):
            return None
        if index.row() == 0:
            return f"Built on {self.result.fold_name(None)}"
        return f"Tested in {self.result.fold_name(index.row() - 1)}"


class ShownChooser(QWidget):
    """Switches between a run's models, which it fetches in the background."""

    chosen = Signal(object)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.lane, self._choices = Lane(self), _Choices(self)
        self.box = combo_box(f"{title} shown", _CHOOSER_TIP, letters=18)
        self.box.setPlaceholderText("Pruning preview")
        self.box.setView(QListView(uniformItemSizes=True))
        self.box.setModel(self._choices)
        self.box.activated.connect(self._choose)
        row(label(title, "muted", buddy=self.box), (self.box, 1), on=self)

    def show_result(self, result: Result) -> None:
        self._choices.set_result(result)
        self._choose(0)

    def mark(self, shown: Shown) -> None:
        """Say what is on screen, and drop whatever was still being fetched."""
        self.lane.stop()
        is_final = shown.fold is None or shown.result.tested_final_model
        self.box.setCurrentIndex(-1 if shown.previewed else 0 if is_final else 1 + (shown.fold or 0))

    def _choose(self, line: int) -> None:
        result = self._choices.result
        assert result is not None
        fold = line - 1 if line else final_fold(result)
        self.lane.start(lambda context: load_shown(result, fold, context), self.chosen.emit)
