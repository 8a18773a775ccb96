"""Everything that computes. The names below are the public API; see docs/api.md.

They load on first use, so that the window and the command line can start before numpy does.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "CrossValidation": "evaluation.methods",
    "Dataset": "data.dataset",
    "InputError": "errors",
    "Result": "evaluation.result",
    "Split": "evaluation.methods",
    "TrainingSet": "evaluation.methods",
    "classify": "evaluation.experiment",
    "load": "data.reading.files",
    "load_sample": "samples",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
