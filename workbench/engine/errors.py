"""The two ways in which a job ends early without being at fault."""

from typing import NamedTuple


class Remedy(NamedTuple):
    """A way out that the window can offer as a button: a step to add, or a learner to use, as a spec."""

    label: str
    step: str = ""
    learner: str = ""


class InputError(ValueError):
    """The data or the settings cannot be used. The message is for the user, and names the cause."""

    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.remedy = remedy


class Stopped(Exception):
    """The user stopped the job."""
