"""A result as JSON."""

from typing import Any

from workbench.engine.evaluation.decisions import Costs, Threshold
from workbench.engine.evaluation.result import Result, main_score
from workbench.engine.evaluation.scores import Scores
from workbench.reports.text import notes_of
from workbench.reports.tuning import fold_choices, searched_ranges
from workbench.reports.verdicts import tested_rows_text, verdict

_ERRORS = ("mae", "rmse", "rae", "rrse")
_CLASS_SCORES = ("confusion", "accuracy", "accuracy_interval", "error_rate", "baseline_accuracy", "balanced_accuracy")
_BY_CLASS = ("precision", "recall", "f1", "specificity", "mcc", "roc_auc", "prc_auc")


def result_json(result: Result, load_seconds: float) -> dict[str, Any]:
    experiment, scores = result.experiment, result.scores
    seconds = {"fit": result.fit_seconds, "predict": result.predict_seconds, "evaluate": result.evaluate_seconds}
    return {
        "learner": str(result.pipeline.chosen or experiment.learner),
        **_tuning_json(result),
        "filters": [str(step) for step in experiment.steps],
        "test": experiment.test.title,
        "seed": experiment.seed,
        "tested": tested_rows_text(result),
        "notes": notes_of(result),
        "verdict": verdict(result),
        **(_class_json(result, scores) if isinstance(scores, Scores) else _picked(scores, "correlation", "r2")),
        **_picked(scores, *_ERRORS),
        f"training_{'accuracy' if result.classes else 'rmse'}": main_score(result.training_scores),
        **_picked(result, "fold_spread", "estimate_632"),
        **result.model.facts(),
        "seconds": {"load": load_seconds, **seconds},
    }


def _tuning_json(result: Result) -> dict[str, Any]:
    job, choices = result.experiment, fold_choices(result)
    if not job.tuning:
        return {}
    trials = [
        {"learner": str(spec), "inner_error": error, "chosen_by_folds": choices[spec] if choices else None}
        for spec, error in result.pipeline.trials
    ]
    found = {"ranges": searched_ranges(result), "chosen": str(result.pipeline.chosen), "trials": trials}
    return {"tuning": _picked(job.tuning, "budget", "folds") | found}


def _picked(source: object, *names: str) -> dict[str, Any]:
    return {name: getattr(source, name) for name in names}


def _class_json(result: Result, scores: Scores) -> dict[str, Any]:
    by_class, decision = _picked(scores.by_class, *_BY_CLASS), result.pipeline.decision
    return {
        "classes": result.classes,
        **_picked(scores, *_CLASS_SCORES, "kappa", "mcc", "weighted_roc_auc"),
        "by_class": by_class,
        "macro": {name: scores.by_class.macro(values) for name, values in by_class.items()},
        "weighted": {name: scores.by_class.weighted(values) for name, values in by_class.items()},
        **({"threshold": _picked(decision, "positive", "value")} if isinstance(decision, Threshold) else {}),
        **({"total_cost": decision.total(scores.confusion)} if isinstance(decision, Costs) else {}),
    }
