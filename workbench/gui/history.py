"""The states that the user's table has been in, for undo and redo. A state is a list of steps, not a copy of data."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from workbench.engine.catalogue import Spec

if TYPE_CHECKING:
    from workbench.engine.data.dataset import Dataset

MOST_EARLIER_TABLES = 5


@dataclass(frozen=True)
class Work:
    """A table as it was read, and the steps that change it."""

    source: "Dataset"
    # Its file, or the text that was pasted.
    origin: Path | str = ""
    steps: tuple[Spec, ...] = ()
    # What the user did to get here, as the Edit menu words it.
    action: str = ""
    # The steps that came with a sample, which are not the user's work.
    given_steps: tuple[Spec, ...] = ()


@dataclass(frozen=True)
class History:
    # The last of these is the present.
    done: tuple[Work, ...] = ()
    undone: tuple[Work, ...] = ()

    @property
    def present(self) -> Work:
        return self.done[-1]

    @property
    def can_undo(self) -> bool:
        return len(self.done) > 1

    def undo(self) -> "History":
        return History(self.done[:-1], (*self.undone, self.present)) if self.can_undo else self

    def redo(self) -> "History":
        return History((*self.done, self.undone[-1]), self.undone[:-1]) if self.undone else self

    def with_steps(self, steps: tuple[Spec, ...], action: str) -> "History":
        if steps == self.present.steps:
            return self
        return History((*self.done, replace(self.present, steps=steps, action=action)))

    def with_table(self, work: Work) -> "History":
        """So as not to fill the memory, only the last table and a few that hold work are kept."""
        worth_keeping = [
            old.source
            for old in reversed(self.done)
            if old is self.present or old.steps != old.given_steps or isinstance(old.origin, str)
        ]
        kept = list(dict.fromkeys(worth_keeping))[:MOST_EARLIER_TABLES]
        return History((*(old for old in self.done if old.source in kept), work))
