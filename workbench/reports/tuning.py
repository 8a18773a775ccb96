"""A search for settings, and a curve of errors, in words and tables."""

from collections import Counter
from collections.abc import Sequence

from workbench.engine.catalogue import Spec, Value, write_value
from workbench.engine.evaluation.error_curves import CLASS_NOISE, MISSING, NOISE, ROWS, ErrorCurve
from workbench.engine.evaluation.result import Result
from workbench.engine.evaluation.tuning import Trial
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import counted, number_text, percent_text
from workbench.reports.plain_tables import aligned

_MOST_TRIALS_LISTED = 10
_DAMAGE_TEXTS = {
    NOISE: "That share of the input cells takes the value of a random row, in the {}.",
    MISSING: "That share of the input cells is emptied, in the {}.",
    CLASS_NOISE: "That share of the classes is made wrong, in the {}.",
}


def error_text(error: float, is_number: bool) -> str:
    return number_text(error, 4) if is_number else percent_text(error)


def searched_ranges(result: Result) -> dict[str, tuple[Value, ...]]:
    job = result.experiment
    assert job.tuning
    return job.tuning.grid(job.learner, is_number=not result.classes)


def searched_text(result: Result, spec: Spec) -> str:
    """The settings of a spec that the run searched, those at their defaults too."""
    settings = LEARNERS.settings(spec)
    return ", ".join(f"{name}={write_value(settings[name])}" for name in searched_ranges(result))


def fold_choices(result: Result) -> Counter[Spec]:
    """How many of the outer folds chose each setting. Empty for a single fold, or where the folds were not kept."""
    chosen = [pipeline.chosen for pipeline in result.kept_pipelines if pipeline.chosen]
    return Counter(chosen if len(chosen) > 1 else [])


def tuning_sentences(result: Result) -> list[str]:
    """None for a run that was not tuned."""
    tuning, chosen = result.experiment.tuning, result.pipeline.chosen
    if not (tuning and chosen):
        return []
    lines = [
        f"Tuned: {searched_text(result, chosen)} did best of {counted(len(result.pipeline.trials), 'setting')}, "
        f"by {tuning.folds}-fold cross-validation within the training rows."
    ]
    if choices := fold_choices(result):
        spread = "" if len(choices) == 1 else f" They chose {len(choices)} settings in all."
        lines.append(
            f"Each of the {choices.total()} folds searched its own training rows, and {choices[chosen] or 'none'} "
            f"made the same choice.{spread}"
        )
    return lines


def trials_text(result: Result) -> str:
    trials, choices = result.pipeline.trials, fold_choices(result)

    def cells(trial: Trial) -> list[str]:
        error = error_text(trial.error, not result.classes)
        return [searched_text(result, trial.learner), error, str(choices[trial.learner] or "")]

    heading = ["Setting", f"Inner {'error' if result.classes else 'RMSE'}", "Chosen by folds" * bool(choices)]
    listed = [trial for place, trial in enumerate(trials) if place < _MOST_TRIALS_LISTED or choices[trial.learner]]
    rest = [f"and {len(trials) - len(listed):,} more"] * (len(listed) < len(trials))
    caution = "The lowest inner error flatters its setting. Judge the tuned learner by the summary."
    return "\n".join([*tuning_sentences(result), "", aligned([heading, *map(cells, listed)]), *rest, "", caution])


def curve_title(curve: ErrorCurve) -> str:
    job = curve.experiment
    steps = f" after {counted(len(job.steps), 'step')}" * bool(job.steps)
    return f"{LEARNERS[job.learner.name].short_title} on {job.data.name}{steps}, {job.test.title}"


def curve_note(curve: ErrorCurve) -> str:
    best, hidden = curve.best, len(curve.experiment.hidden_rows)
    if curve.follows_setting:
        note = (
            f"The validation error is lowest with “{curve.along.label}” at {curve.value_text(best.value)}: "
            f"{error_text(best.validation_error, curve.is_number)}. The lowest of several flatters a little; "
            "tuning gives a fair score."
        )
    elif curve.along == ROWS:
        note = "Each point trains on a part of the training rows, and is tested on the same validation rows."
    elif curve.along == CLASS_NOISE and curve.is_number:
        note = "That share of the classes takes the value of a random row, in the training rows only."
    else:
        note = _DAMAGE_TEXTS[curve.along].format(curve.spoiled.rows_text)
    return note + f" The {counted(hidden, 'hidden test row')} took no part." * bool(hidden)


def curve_headings(curve: ErrorCurve) -> Sequence[str]:
    measure = "RMSE" if curve.is_number else "error"
    return curve.along.label, f"Training {measure}", f"Validation {measure}"


def curve_text(curve: ErrorCurve) -> str:
    rows = [
        [curve.value_text(p.value), *(error_text(e, curve.is_number) for e in (p.training_error, p.validation_error))]
        for p in curve.points
    ]
    return "\n\n".join([curve_title(curve), aligned([curve_headings(curve), *rows]), curve_note(curve)])
