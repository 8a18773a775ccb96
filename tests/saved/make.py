"""Write a tiny model of each learner, step and decision, with its answers for new.csv.

    python -m tests.saved.make

Models that are there already stay as they are, since they stand for users' files.
"""

import json
import random
import tempfile
from pathlib import Path

from workbench import engine
from workbench.engine.learners import LEARNERS
from workbench.engine.storage.archive import FORMAT_VERSION

FOLDER = Path(__file__).parent / f"format-{FORMAT_VERSION}"
_SMALL = {"mlp": "units=3,epochs=5", "random-forest": "trees=3", "gradient-boosting": "rounds=3"}
_SMALL |= {"bagging": "size=3", "adaboost": "rounds=3"}
_NUMBER = "class:attribute=price"
_EDITS = [
    "set-cell:row=2,attribute=colour,value=pink",
    "remove:attributes=note",
    "rename:attribute=size,to=width",
    "ignore:attributes=seen",
    "use:attributes=id",
    "retype:attributes=rooms,to=nominal",
    "derive:name=ratio,formula=price / width",
    "merge-values:attribute=colour,values=red;green",
    "rename-value:attribute=sold,value=yes,to=gone",
    "bands:attribute=price,cuts=20;40",
    "keep:attributes=id;width;rooms;ratio;colour;price",
]


def jobs():
    """For each model's name, the arguments of `classify`."""
    made = {}
    for entry in LEARNERS:
        spec = f"{entry.name}:{_SMALL[entry.name]}" if entry.name in _SMALL else entry.name
        if entry.classifies:
            made[entry.name] = {"learner": spec}
        if entry.regresses:
            made[f"{entry.name}-number"] = {"learner": spec.replace("bagging:", "bagging:learner=cart,")}
            made[f"{entry.name}-number"]["filters"] = [_NUMBER]
    made |= {f"{name}-words": {"learner": name, "filters": ["words"]} for name in ("j48", "knn", "naive-bayes")}
    return made | {
        "svm-rbf": {"learner": "svm:kernel=rbf", "filters": ["words:measure=tf-idf"]},
        "bagged-knn": {"learner": "bagging:learner=knn,size=2"},
        "edits": {"learner": "naive-bayes", "filters": _EDITS},
        "scaled": {"learner": "logistic", "filters": ["replace-missing", "log", "sqrt", "normalize", "standardize"]},
        "projected": {"learner": "logistic", "filters": ["one-hot", "pca"]},
        "binned": {"learner": "naive-bayes", "filters": ["discretize:bins=3", "select:top=2", "balance"]},
        "threshold": {"learner": "logistic", "decision": engine.Threshold("yes", 0.1)},
        "hidden-rows": {"learner": "naive-bayes", "test": engine.ThreeWaySplit(40, 20)},
        "costs": {"learner": "naive-bayes", "decision": engine.Costs(((0, 20), (1, 0)))},
    }


def houses(rows, seed):
    """A made-up CSV file with every kind of column, and some gaps."""
    draw, lines = random.Random(seed), ["id,size,rooms,colour,seen,note,price,sold"]
    for row in range(rows):
        size, colour = round(draw.uniform(1, 9), 2), draw.choice(["red", "green", "blue"])
        sold = size + 3 * (colour == "red") + draw.gauss(0, 1) > 6
        words = draw.sample(["old", "new", "big", "quiet", "damp", "sunny", "near", "far"], 4)
        note, seen = " ".join([*words, "bargain" if sold else "dear"]), f"2024-03-{draw.randint(1, 28):02}"
        price, rooms = round(6 * size + draw.random(), 2), draw.randint(1, 4)
        cells = [9000 + 7 * row, size if row % 7 != 3 else "", rooms, colour if row % 9 != 4 else "", seen, note, price]
        lines.append(",".join(map(str, [*cells, "yes" if sold else "no"])))
    return "\n".join(lines) + "\n"


def answers_of(model, path):
    scored = engine.predict(model, path)
    return {"predicted": scored.predicted, "probabilities": scored.answers.probabilities.tolist()}


def make(folder):
    folder.mkdir(exist_ok=True)
    new, listing = folder / "new.csv", folder / "answers.json"
    if not new.exists():
        new.write_bytes(houses(8, seed=2).replace("blue", "mauve", 1).encode())
    answers = json.loads(listing.read_text("utf-8")) if listing.exists() else {}
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "houses.csv").write_bytes(houses(50, seed=1).encode())
        data = engine.load(Path(scratch, "houses.csv"))
    for name, job in jobs().items():
        if name not in answers:
            result = engine.classify(data, **{"test": engine.Split(70)} | job)
            engine.save_model(result, folder / f"{name}.wbmodel")
            answers[name] = answers_of(result, new)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(own)}" for name, own in answers.items())
    listing.write_bytes(f"{{\n{lines}\n}}\n".encode())


if __name__ == "__main__":
    make(FOLDER)
