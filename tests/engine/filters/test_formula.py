import contextlib
from dataclasses import replace

import numpy as np
import pytest

from tests.stepping import after, cells, fitted, with_dates, with_texts
from tests.tables import table
from workbench.engine.data.attribute import Kind
from workbench.engine.errors import InputError
from workbench.engine.filters import FILTERS
from workbench.engine.filters.formula import rows_where, written_name, written_text
from workbench.engine.filters.formula.operations import FUNCTIONS, OPERATORS
from workbench.engine.filters.steps import replay

DATA = with_dates(
    with_texts(
        table(
            **{"x": [2, -3, None], "petal length": [1, 4, 9], "rooms": ["1", "2", "3+"], "town": ["Ayr", None, "Ely"]}
        ),
        note=["Free Prize", " hi ", None],
    ),
    on=["2024-03-09", "2023-12-31T18:00", "NaT"],
)


def derivation(formula):
    return FILTERS["derive"].spec(name="new", formula=formula)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("1 + 2 * 3 - 4 / 8", [6.5] * 3),
        ("-x ^ 2 + 2 ^ 3 ^ 2 * 2 ^ -1", [252, 247, None]),
        ("10 - 3 - x % 2", [7, 6, None]),
        ("sqrt(petal length) + [petal length]", [2, 6, 12]),
        ("1 / (x - 2)", [None, -0.2, None]),
        ("log(x) * 0 + x ^ 0", [1, None, None]),
        ("round(x + 0.5) + round(1.005, 2) * 100", [104, 98, None]),
        ("max(x, 0, -1) + fill(x, 7)", [4, -3, None]),
        ("(x > 0) + (town = 'Ayr')", [2, None, None]),
        ("x > 0 or petal length > 5", ["yes", "no", "yes"]),
        ("x < 0 AND petal length < 5", ["no", "yes", "no"]),
        ("not x > 0", ["no", "yes", None]),
        ("x is missing or town is not missing", ["yes", "no", "yes"]),
        ("town not in ('Ayr')", ["no", None, "yes"]),
        ("x in (2, 5)", ["yes", "no", None]),
        ("rooms >= 2", ["no", "yes", None]),
        ("if(x > 0, 'up', 'down')", ["up", "down", None]),
        ("if(x = -3, missing, x)", [2, None, None]),
        ("if(1 < 2, town, missing)", ["Ayr", None, "Ely"]),
        ("fill(town, “it's”) & '-' & petal length", ["Ayr-1", "it's-4", "Ely-9"]),
        ("note contains 'prize'", ["yes", "no", None]),
        ("length(trim(note))", [10, 2, None]),
        ("starts(upper(town), 'a') or ends(town, 'Y')", ["yes", None, "yes"]),
        ("on >= '2024-01-01'", ["yes", "no", None]),
        ("on - '2024-01-01'", [68, -0.25, None]),
        ("on + 1", ["2024-03-10", "2024-01-01 18:00:00", None]),
        ("on + 1e300", [None] * 3),
        ("year(on) * 100 + month(on) + weekday(on) / 8 + hour(on) * day(on)", [202403.75, 202870.875, None]),
        ("+".join(["1"] * 2000), [2000] * 3),
    ],
    ids=lambda value: str(value)[:30],
)
def test_worked_examples(formula, expected):
    assert cells(after(DATA, derivation(formula)), "new") == expected
    assert cells(after(DATA.take(np.array([0])), derivation(formula)), "new") == expected[:1]


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("x + * 2", r"character 5 \(“\* 2”\).*a number, an attribute"),
        ("(x + 1", "At the end.*“\\)” is needed"),
        ("x 2", "character 3.*an operator"),
        ("town = 'Ayr", "character 8.*never closed"),
        ("town = Ayr", "character 8.*in quotes, as in 'Ayr'"),
        ("town = 'Ayre'", "has no value “Ayre”"),
        ("1 + twon", "character 5.*Did you mean “town”"),
        ("town * 2", "character 6.*needs a number, not text"),
        ("1 < x < 5", "need “and” between"),
        ("x = missing", "is missing"),
        ("on > '9/3/2024'", "Write it as 2024-03-09"),
        ("round(1, 2, 3)", "at most 2 values"),
        ("__import__('os')", "no function"),
        ("x.real", "character 2.*no meaning"),
        ("(" * 500 + "1" + ")" * 500, "50 deep"),
        ("-" * 500 + "1", "50 deep"),
        ("1" * 30_000, "20,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_are_named_and_placed(formula, words):
    with pytest.raises(InputError, match=words):
        after(DATA, derivation(formula))


def test_a_condition_must_give_yes_or_no():
    with pytest.raises(InputError, match="not yes or no"):
        rows_where(DATA, "x + 1")


@pytest.mark.parametrize("name", ["a b", "and", "2020", "a]b", "x-1", "log", "it's", "größe", "(", "1e5"])
def test_any_name_and_value_can_be_written(name):
    data = table(**{name: [name, "other"], "x": [1, 2]})
    assert rows_where(data, f"{written_name(name)} = {written_text(name)}").tolist() == [True, False]


def test_text_stays_text_and_labels_keep_their_list_on_other_rows():
    assert after(DATA, derivation("lower(note)")).attributes[-2].kind is Kind.TEXT
    derived, transforms = fitted(DATA, derivation("if(x > 0, 'up', 'down')"))
    assert replay(transforms, DATA.take(np.array([1]))).attributes == derived.attributes


def test_a_formula_can_change_its_own_attribute_and_use_words():
    assert cells(after(DATA, "derive:name=x,formula=x * 2"), "x") == [4, -6, None]
    assert cells(after(DATA, "words", derivation("free + prize")), "new") == [2, 0, 0]


def test_random_formulas_end_in_an_answer_or_a_plain_refusal():
    rng = np.random.default_rng(0)
    leaves = ["x", "town", "rooms", "note", "on", "1e308", "0", "2", "'Ayr'", "'2024-01-01'", "missing", "(x > 0)"]

    def formula(depth):
        if depth == 0 or rng.random() < 0.2:
            return rng.choice(leaves)
        if rng.random() < 0.5:
            return f"({formula(depth - 1)} {rng.choice(list(OPERATORS))} {formula(depth - 1)})"
        name = rng.choice(list(FUNCTIONS))
        return f"{name}({', '.join(formula(depth - 1) for _ in range(FUNCTIONS[name].least_arguments))})"

    answers = 0
    for _ in range(1500):
        text = formula(2)
        cut = rng.integers(3 * len(text))
        with contextlib.suppress(InputError):
            answers += len(cells(after(DATA, derivation(text[:cut] + text[cut + 1 :])), "new")) == 3
    assert answers > 200


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("if(town = 'York', 1, 0)", [1, 0, None]),
        ("town is missing", ["no", "no", "yes"]),
        ("length(town)", [4, 5, None]),
        ("fill(town, 'Hull')", ["York", None, "Hull"]),
    ],
)
def test_a_label_that_training_lacked_is_read_as_itself_but_makes_no_new_label(formula, expected):
    training = table(town=["York", "Hull", None], y=list("aba"))
    (transform,) = fitted(training, f'derive:name=made,formula="{formula}"')[1]
    town = replace(training.attributes[0], values=(*training.attributes[0].values, "Paris"))
    codes = np.array([town.values.index("York"), 2, -1], np.int32)
    assert cells(transform.apply(training.with_column(0, town, codes)), "made") == expected
