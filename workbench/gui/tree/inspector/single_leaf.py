"""Why a run's tree is one leaf, and the way to a larger one."""

from dataclasses import replace

from PySide6.QtCore import Signal

from workbench.engine.catalogue import Spec, Value
from workbench.engine.context import Context
from workbench.engine.learners import LEARNERS
from workbench.engine.trees.pruning import collapsed
from workbench.gui.jobs import Lane
from workbench.gui.tree.shown import Shown, untuned
from workbench.gui.widgets.banner import Banner

_UNPRUNED: dict[str, dict[str, Value]] = {"j48": {"pruned": False}, "cart": {"pruning": "none"}}


def _remedy(shown: Shown) -> tuple[str, Spec]:
    """Leaving out the pruning is enough only where pruning is what took the tests away."""
    spec, grown = untuned(shown.result).learner, shown.model.grown
    settings = dict(spec.changes) | _UNPRUNED.get(spec.name, {})
    if len(collapsed(grown) if spec.name == "j48" else grown) > 1:
        return "Train it unpruned", LEARNERS[spec.name].spec(**settings)
    return "Train it unpruned, 1 row a leaf", LEARNERS[spec.name].spec(**settings | {"min_leaf": 1})


class SingleLeafNote(Banner):
    run_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lane = Lane(self)

    def show_tree(self, shown: Shown) -> None:
        experiment = untuned(shown.result)
        experiment = replace(experiment, test=experiment.for_trying().test)

        def find(context: Context) -> tuple[str, str, Spec]:
            return shown.explain(0, context).reason.partition(" As it was grown")[0], *_remedy(shown)

        def show(found: tuple[str, str, Spec]) -> None:
            reason, remedy, spec = found
            self.show_note(f"This tree is a single leaf. {reason}")
            if spec != experiment.learner:
                self.offer(remedy, lambda: self.run_wanted.emit(replace(experiment, learner=spec)))

        self.hide()
        self.lane.stop()
        if len(shown.tree) == 1 and not shown.previewed:
            self.lane.start(find, show)
