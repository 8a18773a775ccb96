import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from tests.saved.make import FOLDER, jobs
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.storage.archive import write_archive
from workbench.engine.storage.models import as_saved

SAVE_OVER = """
import sys
from dataclasses import replace
import numpy as np
from workbench import engine
from workbench.engine.context import Context
model = replace(engine.load_model(sys.argv[1]), baseline=np.zeros(4_000_000))
"""


@pytest.fixture
def saved(tmp_path, credit):
    engine.save_model(engine.classify(credit, test=engine.Split(70)), tmp_path / "credit.wbmodel")
    return tmp_path / "credit.wbmodel"


def content_of(path):
    with zipfile.ZipFile(path) as archive:
        return b"".join(archive.read(name) for name in archive.namelist())


def test_a_model_says_what_it_is_and_how_it_tested(saved, credit):
    model, scores = engine.load_model(saved), engine.classify(credit, test=engine.Split(70)).scores
    assert (model.learner.name, model.training_rows, model.testing.rows) == ("j48", 690, 207)
    assert model.testing.scores["accuracy"] == scores.accuracy
    assert (model.testing.confusion == scores.confusion).all()


@pytest.mark.parametrize("name", [name for name, job in jobs().items() if "filters" not in job])
def test_no_training_row_is_saved_unless_the_model_says_so(name, write, tmp_path):
    random = np.random.default_rng(1)
    sizes, rows = random.normal(size=300), range(300)
    lines = [
        f"{7770000 + 3 * i},secret note {i},Private{i % 9},{sizes[i]},{'yes' if sizes[i] > 0 else 'no'}" for i in rows
    ]
    data = engine.load(write("people.csv", "\n".join(["id,note,doctor,size,sold", *lines])))
    steps = ["set-cell:row=5,attribute=size,value=123.456", "pick-rows:rows=211;217,action=remove"]
    steps += ["set-cell:row=6,attribute=doctor,value=Private99", "ignore:attributes=doctor"]
    result = engine.classify(data, filters=steps, **{"test": engine.Split(70)} | jobs()[name])
    model = engine.save_model(result, tmp_path / "m.wbmodel")
    content = content_of(tmp_path / "m.wbmodel")
    assert model.keeps_rows == ("knn" in name or "svm" in name)
    for private in (b"secret", b"Private", b"7770003", b"211;217", b'"123.456"', tmp_path.name.encode()):
        assert private not in content
    assert np.float64(7770003).tobytes() not in content
    if not model.keeps_rows:
        # The ends of the range, and a few thresholds.
        assert sum(size.tobytes() in content for size in sizes) <= 12


def test_a_model_whose_answers_have_changed_is_refused(saved):
    model = engine.load_model(saved)
    tree = model.pipeline.model.tree
    swapped = replace(tree, nodes=tree.nodes._replace(counts=tree.nodes.counts[:, ::-1].copy()))
    for change in (
        {"model": replace(model.pipeline.model, tree=swapped)},
        {"decision": engine.Threshold(model.classes[0], 0)},
    ):
        write_archive(saved, "model", replace(model, pipeline=replace(model.pipeline, **change)), Context())
        with pytest.raises(engine.InputError, match="no longer gives the answers"):
            engine.load_model(saved)


def test_a_changed_file_is_refused(saved):
    with zipfile.ZipFile(saved) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(saved, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member.replace(b'"training_rows":690', b'"training_rows":999'))
    with pytest.raises(engine.InputError, match="changed or damaged"):
        engine.load_model(saved)


def test_parts_that_do_not_fit_are_refused(saved):
    model = engine.load_model(saved)
    for content in (model.pipeline, replace(model, attributes=model.attributes[1:])):
        write_archive(saved, "model", content, Context())
        with pytest.raises(engine.InputError, match="damaged"):
            engine.load_model(saved)


@pytest.mark.parametrize(
    ("name", "path"),
    [("random-forest", "members.0.attribute"), ("gradient-boosting", "steps.left"), ("knn", "memory.labels")],
)
def test_arrays_that_would_lead_a_kernel_astray_are_refused(name, path, tmp_path):
    model = engine.load_model(FOLDER / f"{name}.wbmodel")
    array = model.pipeline.model
    for part in path.split("."):
        array = array[int(part)] if part.isdigit() else getattr(array, part)
    array[0] = 120
    engine.save_model(model, tmp_path / "m.wbmodel")
    with pytest.raises(engine.InputError, match="do not fit together"):
        engine.load_model(tmp_path / "m.wbmodel")


def test_a_tree_whose_attributes_are_not_the_tables_is_refused(saved):
    model = engine.load_model(saved)
    learned = model.pipeline.model
    wider = replace(learned, tree=replace(learned.tree, attributes=learned.tree.attributes * 2))
    write_archive(saved, "model", replace(model, pipeline=replace(model.pipeline, model=wider)), Context())
    with pytest.raises(engine.InputError, match="not those that its steps make"):
        engine.load_model(saved)


def test_a_model_never_takes_the_place_of_a_table(saved, write):
    with pytest.raises(engine.InputError, match="End its name in"):
        engine.save_model(engine.load_model(saved), write("table.csv", "a,b"))


def test_being_killed_during_a_save_leaves_the_earlier_file(saved):
    before = saved.read_bytes()
    pause = "engine.save_model(model, sys.argv[1], Context(lambda *_: (print(flush=True), sys.stdin.read())))"
    command = [sys.executable, "-c", SAVE_OVER + pause, str(saved)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert child.stdout.readline()
        child.kill()
    (draft,) = saved.parent.glob(".saving-*")
    assert draft.stat().st_size > 1_000_000
    assert saved.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's file sizes")
def test_a_full_disk_leaves_the_earlier_file(saved):
    before = saved.read_bytes()
    limited = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))\n"
    program = f"{SAVE_OVER}{limited}engine.save_model(model, sys.argv[1])"
    child = subprocess.run([sys.executable, "-c", program, str(saved)], capture_output=True, text=True, check=False)
    assert "InputError: Cannot save" in child.stderr.splitlines()[-1]
    assert list(saved.parent.iterdir()) == [saved]
    assert saved.read_bytes() == before


@pytest.mark.parametrize(
    "correction", ["set-cell:row=1,attribute=size,value=2", 'derive:name=size,formula="if(size = 9999, missing, size)"']
)
def test_the_ranges_leave_out_corrected_cells_and_removed_rows(write, correction):
    rows = "".join(f"{size},{'yes' if 5 < size < 99 else 'no'}\n" for size in (9999, -500, *range(1, 11)))
    steps = [correction, "remove-rows:condition=size < 0"]
    result = engine.classify(
        engine.load(write("t.csv", f"size,sold\n{rows}")), test=engine.TrainingSet(), filters=steps
    )
    assert as_saved(result).ranges[0].tolist() == [1, 10]
