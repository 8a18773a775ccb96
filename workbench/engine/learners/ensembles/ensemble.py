"""What a model of many members can show."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any

from workbench.engine.learners.learner import Model
from workbench.engine.wording import percent_text

if TYPE_CHECKING:
    from workbench.engine.trees.tree import Tree

_MOST_ATTRIBUTES_IN_TEXT = 50


class Ensemble(Model):
    view = "ensemble"

    @property
    @abstractmethod
    def member_count(self) -> int: ...

    @abstractmethod
    def describe(self) -> str:
        """One line on the whole."""

    @abstractmethod
    def member_note(self, member: int) -> str:
        """One line on the part that a member plays."""

    @abstractmethod
    def member_tree(self, member: int) -> "Tree | None":
        """A member, if it is a tree. It is made anew each time."""

    @abstractmethod
    def member_text(self, member: int) -> str: ...

    @abstractmethod
    def importances(self) -> dict[str, float]:
        """Attributes' shares of what the members' tests achieved on the training rows. Empty unless they are trees."""

    def ranked_importances(self) -> list[tuple[str, float]]:
        return sorted(((name, share) for name, share in self.importances().items() if share > 0), key=lambda p: -p[1])

    def text(self) -> str:
        ranked = self.ranked_importances()[:_MOST_ATTRIBUTES_IN_TEXT]
        lines = [f"{percent_text(share):>7}  {name}" for name, share in ranked]
        return "\n".join([self.describe(), *(["", "Importance:", *lines] if lines else [])])

    def facts(self) -> dict[str, Any]:
        return {"members": self.member_count, "importance": dict(self.ranked_importances())}
