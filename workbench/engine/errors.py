"""The ways in which a job ends early without being at fault."""

import errno
from typing import NamedTuple

OUT_OF_MEMORY = "There is not enough memory for this. Close other programs, or use fewer rows."
# These have no exception class of their own.
_SIGNS_OF_NO_MEMORY = (
    "can't start new thread",  # Python
    "Failed to launch worker thread",  # Arrow
    "bad_alloc",  # C++
    "failed to map segment",  # loading a library on Linux
    "[WinError 1455]",  # the paging file is too small
)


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


def is_out_of_memory(fault: BaseException) -> bool:
    """NumPy, numba and Arrow raise MemoryError for an array, but threads and libraries need memory too."""
    if isinstance(fault, MemoryError) or (isinstance(fault, OSError) and fault.errno == errno.ENOMEM):
        return True
    return not isinstance(fault, InputError) and any(sign in str(fault) for sign in _SIGNS_OF_NO_MEMORY)
