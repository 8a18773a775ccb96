"""What every learner in the catalogue must do, whatever the table."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import sparse

from tests.tables import random_table, table
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.data.dataset import Words
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.archive import read_archive, write_archive

ROWS = 60
# Fewer members and epochs keep these tests quick.
QUICK = {"trees": 5, "size": 4, "rounds": 5, "epochs": 40}
JOBS = [
    pytest.param(learner, numeric, id=f"{learner.name}-{'number' if numeric else 'category'}")
    for learner in LEARNERS
    for numeric in (False, True)
    if (learner.regresses if numeric else learner.classifies)
]


def changed(data, name, change, **fields):
    index = data.index(name)
    return data.with_column(index, replace(data.attributes[index], **fields), change(np.array(data.columns[index])))


def first_row_alone(data, name):
    """The first row gets a value that no other has."""
    values = data.attributes[data.index(name)].values
    return changed(data, name, lambda c: np.append(len(values), c[1:]).astype(np.int32), values=(*values, "alone"))


def with_words(data):
    counts = np.random.default_rng(1).poisson(0.3 + (data.labels[:, None] == np.arange(12)), (len(data), 12))
    words = tuple(Attribute(f"word{i}", Kind.NUMERIC) for i in range(12))
    return replace(data, words=Words(words, sparse.csr_array(counts.astype(float))))


def plain(**options):
    return random_table(3, ROWS, **options)


def blank(data):
    return changed(changed(data, "x0", lambda c: c * np.nan), "c0", lambda c: c * 0 - 1)


TABLES = {
    "missing values": plain(missing=0.4),
    "weights": replace(plain(), weights=np.random.default_rng(1).choice([0, 0.01, 1, 2.5, 30], ROWS)),
    "a value that one row has": first_row_alone(plain(), "c0"),
    "a one-row class": first_row_alone(plain(), "label"),
    "an absent class": changed(plain(), "label", lambda c: c + 1, values=("absent", "k0", "k1", "k2")),
    "missing classes": changed(plain(), "label", lambda c: np.where(np.arange(ROWS) % 4, c, -1).astype(np.int32)),
    "constant columns": changed(changed(plain(), "x0", lambda c: c * 0 + 0.1), "c0", lambda c: c * 0),
    "only a constant": changed(plain(numeric=1, nominal=0), "x0", lambda c: c * 0 + 7),
    "all-missing columns": blank(plain()),
    "only all-missing columns": blank(plain(numeric=1, nominal=1)),
    "only nominal": plain(numeric=0, nominal=3),
    "only numeric": plain(nominal=0, classes=2),
    "huge and tiny numbers": changed(changed(plain(), "x0", lambda c: c * 1e100), "x1", lambda c: c * 1e-100),
    "dates": changed(plain(), "x0", lambda c: (1.7e9 + c * 1e7).round(), kind=Kind.DATE),
    "words": with_words(plain(missing=0.1)),
    "only words": with_words(table(label=["a", "b", "c"] * 20)),
    "three rows": table(x=[1, 2, 3], c=["u", "v", "u"], label=["a", "b", "c"]),
}


def for_job(data, numeric):
    if not numeric:
        return data
    return changed(data, "label", lambda c: np.where(c < 0, np.nan, 1000 + 10.0 * c), kind=Kind.NUMERIC, values=())


def train(learner, data, context=None):
    settings = {name: QUICK.get(name, value) for name, value in learner.defaults.items()}
    if "learner" in settings and not data.target.is_nominal:
        settings["learner"] = "cart"
    return learner.fit(data, settings, context or Context(threads=1))


def assert_sound(answers, data):
    assert answers.shape == (len(data), len(data.target.values) or 1)
    assert np.isfinite(answers).all()
    if data.target.is_nominal:
        assert (answers >= 0).all() and np.allclose(answers.sum(axis=1), 1)


@pytest.mark.parametrize("kind", TABLES)
@pytest.mark.parametrize(("learner", "numeric"), JOBS)
def test_it_learns_from_any_table_and_answers_for_rows_it_has_not_seen(learner, numeric, kind):
    data = for_job(TABLES[kind], numeric)
    learner.check(data)
    for training in (data, data.take(np.arange(1, len(data)))):
        model = train(learner, training)
        assert_sound(model.predict(data), data)
    assert model.text().strip()
    json.dumps(model.facts())
    assert model.size() is None or model.size()[0] >= 0


@pytest.mark.parametrize(("learner", "numeric"), JOBS)
def test_a_saved_model_answers_the_same(learner, numeric, tmp_path):
    for data in (for_job(TABLES[kind], numeric) for kind in ("missing values", "words")):
        model = train(learner, data)
        write_archive(tmp_path / "saved", "model", model, Context())
        opened = read_archive(tmp_path / "saved", "model", Context())
        assert np.allclose(opened.predict(data), model.predict(data), rtol=1e-12) and opened.text() == model.text()


@pytest.mark.parametrize(("learner", "numeric"), JOBS)
def test_a_fold_may_have_one_class_or_one_row(learner, numeric):
    data = for_job(plain(missing=0.1), numeric)
    for rows in (np.flatnonzero(data.labels == data.labels[-1]), np.array([ROWS - 1])):
        answers = train(learner, data.take(rows)).predict(data)
        assert_sound(answers, data)
        assert np.isclose(answers[rows, 0] if numeric else answers[rows].argmax(axis=1), data.labels[-1]).mean() > 0.8


@pytest.mark.parametrize(("learner", "numeric"), JOBS)
def test_an_answer_depends_on_the_row_alone_and_never_on_its_class(learner, numeric):
    data = for_job(plain(), numeric)
    model, unknown = train(learner, data), np.nan if numeric else -1
    answers = model.predict(data)
    assert np.array_equal(model.predict(changed(data, "label", lambda c: c * 0 + unknown)), answers)
    assert np.allclose(model.predict(data.take(np.array([7]))), answers[[7]])
    for rows in (blank(data), data.take(np.arange(0))):
        assert_sound(model.predict(rows), rows)


@pytest.mark.parametrize(("learner", "numeric"), JOBS)
def test_the_same_seed_gives_the_same_model_whatever_the_threads_and_the_test_rows(learner, numeric):
    data, rows = for_job(plain(missing=0.1), numeric), np.arange(45)
    other_test_rows = changed(data, "x0", lambda c: np.append(c[:45], 1000 * c[45:] + 0.123))
    first = train(learner, data.take(rows), Context(threads=1, seed=5))
    second = train(learner, other_test_rows.take(rows), Context(threads=2, seed=5))
    assert np.allclose(first.predict(data), second.predict(data), rtol=1e-12, atol=1e-12)


@pytest.mark.parametrize(("learner", "numeric"), [job for job in JOBS if job.values[0].needs_inputs])
def test_it_beats_guessing(learner, numeric):
    data = for_job(random_table(1, 500, numeric=2, nominal=1, classes=2, missing=0.05), numeric)
    test = data.take(np.arange(300, 500))
    answers = train(learner, data.take(np.arange(300))).predict(test)
    if numeric:
        assert np.abs(answers[:, 0] - test.labels).mean() < 0.85 * np.abs(test.labels - test.labels.mean()).mean()
    else:
        assert (answers.argmax(axis=1) == test.labels).mean() > 0.62


@pytest.mark.parametrize("learner", LEARNERS.entries, ids=lambda learner: learner.name)
def test_each_value_worth_trying_works(learner):
    data = for_job(plain(missing=0.1), not learner.classifies)
    quick = learner.spec(**{name: 2 for name in QUICK if name in learner.defaults})
    for parameter in learner.parameters:
        for value in parameter.usual_values[:2] if parameter.name in QUICK else parameter.usual_values:
            settings = LEARNERS.settings(learner.varied(quick, parameter.name, value))
            assert_sound(learner.fit(data, settings, Context(threads=1)).predict(data), data)
