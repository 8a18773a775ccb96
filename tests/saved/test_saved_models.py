import json
import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.saved.make import FOLDER, answers_of, houses, jobs, make
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.learners import LEARNERS

KEPT = sorted(FOLDER.parent.glob("format-*/*.wbmodel"))
ANSWER_ALL = """
import json, sys, pathlib
from tests.saved.make import answers_of, engine
folder = pathlib.Path(sys.argv[1])
print(json.dumps({p.stem: answers_of(engine.load_model(p), folder / "new.csv") for p in folder.glob("*.wbmodel")}))
"""


def recorded(folder):
    return json.loads((folder / "answers.json").read_text("utf-8"))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_kept_model_opens_and_answers_as_it_did(path):
    now, then = answers_of(engine.load_model(path), path.parent / "new.csv"), recorded(path.parent)[path.stem]
    assert now["predicted"] == pytest.approx(then["predicted"])
    assert np.allclose(now["probabilities"], then["probabilities"], atol=1e-7)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with a model of every learner, as today's code saves it."""
    folder = tmp_path_factory.mktemp("models")
    make(folder)
    return folder


def python(*arguments, **environment):
    command, root = [sys.executable, *map(str, arguments)], Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, env=os.environ | environment, stdout=subprocess.PIPE, check=True).stdout


def test_every_model_answers_exactly_the_same_in_a_new_process(made):
    assert json.loads(python("-c", ANSWER_ALL, made)) == recorded(made)


def test_no_damage_behind_a_good_checksum_leads_a_kernel_astray(made):
    """Give the record that is named a `validate` method."""
    models = [made / f"{name}.wbmodel" for name in jobs() if name in {e.name for e in LEARNERS} or "words" in name]
    assert (
        python("-W", "ignore", "-m", "tests.saved.damage", *models, NUMBA_DISABLE_JIT="1").decode().splitlines() == []
    )


@pytest.mark.parametrize("name", jobs())
def test_scoring_the_training_file_gives_the_runs_own_answers(name, write):
    path = write("houses.csv", houses(50, seed=3))
    job = jobs()[name] | {"filters": [step for step in jobs()[name].get("filters", ()) if "set-cell" not in step]}
    result = engine.classify(engine.load(path), **job | {"test": engine.TrainingSet()})
    scored, own = engine.predict(result, path), result.pipeline.predict(result.data, Context())
    assert np.allclose(scored.answers.predicted, result.pipeline.decide(own))
    assert (scored.scores.rmse, scored.scores.rrse) == pytest.approx((result.scores.rmse, result.scores.rrse))


STEPS = [
    *(f"{name}:attributes={column}" for name in ("remove", "ignore") for column in ("colour", "sold", "rooms", "size")),
    *(
        f"retype:attributes={c},to={kind},force=true"
        for c in ("colour", "rooms")
        for kind in ("numeric", "nominal", "text")
    ),
    *(f"class:attribute={column}" for column in ("rooms", "colour", "price")),
    *("derive:name=red,formula=colour = 'red'", "remove:attributes=red", "rename:attribute=colour,to=paint"),
    *("merge-values:attribute=colour,values=red;green", "remove:attributes=paint", "bands:attribute=price,cuts=30"),
    *("one-hot", "pca", "words", "replace-missing", "select:top=2", "discretize:bins=3", "log", "use:attributes=id"),
]


@pytest.mark.parametrize("seed", range(4))
def test_any_steps_that_train_also_save_open_and_score_alike(seed, write, tmp_path):
    draw, path, trained = random.Random(seed), write("houses.csv", houses(40, seed)), 0
    data = engine.load(path)
    for _ in range(25):
        steps, learner = draw.sample(STEPS, draw.randint(2, 5)), draw.choice(["cart:pruning=none", "knn:k=3", "zeror"])
        try:
            result = engine.classify(data, learner, test=engine.TrainingSet(), filters=steps)
        except engine.InputError:
            continue
        engine.save_model(result, tmp_path / "m.wbmodel")
        scored, trained = engine.predict(engine.load_model(tmp_path / "m.wbmodel"), path), trained + 1
        assert np.allclose(scored.answers.predicted, result.pipeline.decide(result.pipeline.predict(result.data))), (
            steps
        )
        assert scored.scores.rmse == pytest.approx(result.scores.rmse), steps
    assert trained > 5
