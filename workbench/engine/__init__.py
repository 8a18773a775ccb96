"""Everything that computes. The names below are the public API; see docs/api.md.

They load on first use, so that the window and the command line can start before numpy does.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "AmbiguousFile": "data.reading.options",
    "BestThreshold": "evaluation.decisions",
    "Bootstrap": "evaluation.methods",
    "Costs": "evaluation.decisions",
    "CrossValidation": "evaluation.methods",
    "Dataset": "data.dataset",
    "InputError": "errors",
    "LeaveOneOut": "evaluation.methods",
    "MissingColumns": "data.reading.matching",
    "ReadOptions": "data.reading.options",
    "Result": "evaluation.result",
    "Split": "evaluation.methods",
    "SuppliedTest": "evaluation.methods",
    "ThreeWaySplit": "evaluation.methods",
    "Threshold": "evaluation.decisions",
    "TrainingSet": "evaluation.methods",
    "Tuning": "evaluation.tuning",
    "classify": "evaluation.experiment",
    "compare": "comparing.leaderboard",
    "from_frame": "data.reading.files",
    "load": "data.reading.files",
    "load_model": "storage.models",
    "load_sample": "samples",
    "load_test": "evaluation.supplied",
    "load_text": "data.reading.files",
    "predict": "storage.scoring",
    "rank": "selection.assessing",
    "save": "data.writing.files",
    "save_model": "storage.models",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
