import contextlib
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from tests.stepping import after, cells, fitted, mixed_table, names, plain, with_texts
from tests.tables import table
from workbench.engine.context import Context
from workbench.engine.errors import InputError, Stopped
from workbench.engine.evaluation.experiment import classify
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.filters import FILTERS
from workbench.engine.filters.filter import Timing
from workbench.engine.filters.steps import add_step, describe_step, fit_steps, needed_inputs, replay

# Every filter that is fitted in each fold, in each of its methods.
FITTED = [
    str(spec)
    for entry in FILTERS
    if entry.timing is not Timing.EDIT
    for spec in dict.fromkeys(
        [entry.spec(), *(entry.spec(**{p.name: choice}) for p in entry.parameters for choice in p.choices)]
    )
]


def contents(data):
    return [cells(data, name) for name in names(data)], plain(data.attributes), plain(data.words)


def with_other_rows(data, rows, other):
    """The table with these rows' inputs taken from another."""
    for index in range(len(data.attributes) - 1):
        attribute, column = data.attributes[index], data.columns[index]
        if attribute.is_nominal:
            changed = np.where(np.isin(np.arange(len(data)), rows), 0, column)
        elif attribute.is_ordered:
            changed = np.where(np.isin(np.arange(len(data)), rows), other.columns[index] * 1.5, column)
        else:
            texts = [f"new words {row}" if row in rows else text for row, text in enumerate(column.to_pylist())]
            changed = with_texts(table(y=[0] * len(data)), note=texts).columns[0]
        data = data.with_column(index, attribute, changed)
    return data


@pytest.mark.parametrize("step", FITTED)
def test_changing_test_rows_changes_no_fitted_filter(step):
    data = after(mixed_table(1, missing=0.1), "set-cell:row=1,attribute=label,value=k0")
    steps = [step, "standardize"]
    first = classify(data, "j48", test=CrossValidation(3), filters=steps)
    changed = with_other_rows(data, first.folds[0].test_rows, mixed_table(2))
    second = classify(changed, "j48", test=CrossValidation(3), filters=steps)
    ours, theirs = (
        [result.experiment.fit(result.data.take(fold.training_rows), Context()) for fold in result.folds[:2]]
        for result in (first, second)
    )
    assert plain(ours[0].transforms) == plain(theirs[0].transforms)
    assert plain(ours[1].transforms) != plain(theirs[1].transforms)
    # The run itself used that fit: its answers for the changed rows are those of the pipeline that never saw them.
    tested = first.folds[0].test_rows
    np.testing.assert_allclose(second.predictions.probabilities[: len(tested)], ours[0].predict(changed.take(tested)))
    assert len(first.predictions.rows) == len(data)


@pytest.mark.parametrize("step", ["balance", "balance:method=smote"])
def test_noise_stays_noise(step):
    rng = np.random.default_rng(0)
    data = table(**{f"x{i}": rng.normal(size=300).tolist() for i in range(5)}, y=["a"] * 240 + ["b"] * 60)

    def mean_recall(rows, steps):
        predictions = classify(rows, "knn", filters=steps).predictions
        guesses, actual = predictions.probabilities.argmax(axis=1), rows.labels[predictions.rows]
        return np.mean([(guesses[actual == label] == label).mean() for label in (0, 1)])

    assert mean_recall(data, [step]) < 0.6
    # Balancing before the rows are divided is the leak.
    assert mean_recall(after(data, step), []) > 0.75


@pytest.mark.parametrize("step", FITTED)
def test_a_filter_leaves_the_class_and_the_words_alone_and_treats_each_row_by_itself(step):
    data = after(
        with_texts(mixed_table(0, missing=0.1, weighted=True), title=["a b", "c"] * 60), "words:attributes=title"
    )
    before = contents(data)
    changed, transforms = fitted(data, step)
    assert changed.target == data.target and contents(data) == before and describe_step(FILTERS.parse(step))
    if transforms:
        rows = np.array([7, 3])
        alone, among = replay(transforms, data.take(rows)), changed.take(rows)
        assert alone.attributes == among.attributes and changed.labels is data.labels
        np.testing.assert_allclose(alone.input_matrix(), among.input_matrix())
        assert plain(alone.words) == plain(among.words)


@pytest.mark.parametrize("step", FITTED)
def test_odd_tables_give_a_result_or_a_plain_refusal(step):
    odd = table(
        huge=[1e308, -1e308, 0, 1e308, 5, 6, 7],
        tiny=[5e-324, 0] * 3 + [0],
        none=[None] * 7,
        c=["a"] * 7,
        y=list("aaaaabb"),
    )
    odd = with_texts(odd, note=[""] * 7)
    for data in (odd, odd.take(np.array([0])), replace(odd, weights=np.zeros(7)), replace(odd, class_index=None)):
        with contextlib.suppress(InputError):
            changed = after(data, step)
            assert not np.isinf(changed.input_matrix()).any()


def test_each_transform_says_what_it_needs():
    steps = [
        "rename:attribute=x0,to=size",
        "derive:name=ratio,formula=size / x1",
        "replace-missing",
        "one-hot:most_values=1",
        "words",
        "pca:attributes=x1;x2",
    ]
    transforms = fitted(mixed_table(0), *steps)[1]
    needs = {"ratio": {"x0", "x1"}, "c0=other": {"c0"}, "cat": {"note"}, "PC1": {"x1", "x2"}, "when": {"when"}}
    assert {name: needed_inputs(transforms, [name]) for name in needs} == needs


@pytest.mark.parametrize(
    "step",
    [
        "class:attribute=c0",
        "merge-values:attribute=label,values=k0;k1",
        "remove:attributes=label",
        "derive:name=label,formula=lower(label)",
        "set-cell:row=1,attribute=x0,value=2",
    ],
)
def test_what_must_be_settled_first_is_refused_after_a_learned_step_and_added_before_it(step):
    data, learned = mixed_table(0), FILTERS.parse("normalize")
    with pytest.raises(InputError, match="Put it before the step: Normalise"):
        after(data, learned, step)
    with pytest.raises(InputError, match="too late"):
        after(data, step, earlier=[learned])
    assert add_step([learned], FILTERS.parse(step), data) == (FILTERS.parse(step), learned)


def test_other_edits_go_last_and_remove_rows_from_training_alone():
    data, steps = mixed_table(0), ("normalize", "keep-rows:condition=x0 > 0.3 and label != 'k1'")
    assert add_step([FILTERS.parse(steps[0])], FILTERS.parse(steps[1]), data) == tuple(map(FILTERS.parse, steps))
    assert len(classify(data, filters=steps).predictions.rows) == len(data)


def test_a_class_that_is_made_too_late_is_refused_with_the_reason():
    data, steps = mixed_table(0), [FILTERS.parse("pca")]
    with pytest.raises(InputError, match="must come before the learned"):
        after(data, *add_step(steps, FILTERS.parse("class:attribute=PC1"), after(data, *steps)))
    keep = FILTERS.parse("keep:attributes=PC1;label")
    assert add_step(steps, keep, after(data, *steps))[-1] == keep


def test_a_fold_passes_over_a_word_that_it_lacks():
    steps = ["words", "derive:name=magic,formula=unicorn + 1", "log:attributes=magic", "remove:attributes=unicorn;cat"]
    kept = {attribute.name for attribute in after(mixed_table(0), *steps, in_fold=True).input_attributes}
    assert "dog" in kept and not {"cat", "magic"} & kept
    with pytest.raises(InputError, match="no attribute called “unicorn”"):
        after(mixed_table(0), *steps)


def test_a_fold_refuses_a_learned_bin_that_it_lacks_with_the_way_out():
    with pytest.raises(InputError, match="Use the bands step"):
        after(mixed_table(0), "discretize", "rename-value:attribute=x0,value=up to 7,to=low", in_fold=True)


def test_stop_is_heard():
    context = Context()
    context.stop()
    with pytest.raises(Stopped):
        fit_steps(mixed_table(0), [FILTERS.parse("words")], context)


def test_a_word_that_a_fold_lacks_is_passed_over_but_a_misspelling_is_not():
    data = after(mixed_table(0), "set-cell:row=1,attribute=note,value=unicorn")
    steps = [
        "words",
        "derive:name=magic,formula=unicorn + 1",
        "normalize:attributes=magic",
        "remove:attributes=unicorn;cat",
    ]
    for pipeline in classify(data, filters=steps, test=CrossValidation(3)).kept_pipelines:
        assert not {"cat", "unicorn"} & {word.name for word in pipeline.prepare(data).input_attributes}
    with pytest.raises(InputError, match="no attribute called “unicron”"):
        classify(data, filters=["words", "remove:attributes=unicron"])


def test_a_step_that_names_a_learned_bin_is_refused_with_the_way_out():
    data = mixed_table(0)
    lowest = after(data, "discretize").attributes[0].values[0]
    with pytest.raises(InputError, match="Use the bands step"):
        classify(data, filters=["discretize", f"rename-value:attribute=x0,value={lowest},to=low"])


def test_steps_on_text_do_not_import_pandas(write):
    """That would stall the window."""
    notes = (f"it is note {row},{row % 7},{'ab'[row % 2]}\n" for row in range(300))
    steps = [
        "derive:name=a,formula=\"if(x > 2 and note contains '1' or note is missing, y & 'z', 'w')\"",
        "derive:name=b,formula='same'",
        "derive:name=c,formula=number(note) + length(note)",
        "set-cell:row=2,attribute=note,value=new",
        "set-cell:row=3,attribute=note",
        "retype:attributes=x,to=text",
        "drop-duplicates",
        "words",
        "pick-rows:rows=1-200;250",
    ]
    script = (
        "import sys; from workbench import engine; from workbench.engine.context import Context;"
        "from workbench.engine.filters import FILTERS, steps;"
        "steps.fit_steps(engine.load(sys.argv[1]), map(FILTERS.parse, sys.argv[2:]), Context());"
        "assert 'pandas' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, write("t.csv", "note,x,y\n" + "".join(notes)), *steps], check=True)
