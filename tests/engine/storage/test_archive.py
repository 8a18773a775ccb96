import hashlib
import json
import math
import zipfile
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest
from scipy import sparse

from workbench import engine
from workbench.engine.context import Context
from workbench.engine.data.attribute import Attribute, Kind
from workbench.engine.storage.archive import read_archive, write_archive


@pytest.fixture
def saved(tmp_path, credit):
    path = tmp_path / "tree.wbmodel"
    write_archive(path, "model", engine.classify(credit, test=engine.TrainingSet()).model, Context())
    return path


def rewrite(path, change, sign=True):
    with zipfile.ZipFile(path) as archive:
        manifest, content = (json.loads(archive.read(name)) for name in ("manifest.json", "content.json"))
        arrays = bytearray(archive.read("arrays.bin"))
    change(manifest, content, arrays)
    text = json.dumps(content).encode()
    if sign:
        manifest["sha256"] = hashlib.sha256(text + arrays).hexdigest()
    with zipfile.ZipFile(path, "w") as archive:
        for name, member in {"manifest.json": json.dumps(manifest), "content.json": text, "arrays.bin": arrays}.items():
            archive.writestr(name, member)


def record(content, name):
    return next(packed for packed in content["objects"] if packed.get("record", "").endswith(name))


def test_every_kind_of_value_comes_back(tmp_path):
    shared, texts = np.arange(6, dtype=">i2").reshape(2, 3).T, pa.array(["x", "é", None, ""], pa.large_string())[1:]
    plain = (None, True, 2**70, 0.1, -math.inf, "\ud800<b>", frozenset({2, 1}), slice(1, 4), {"a": (1,)})
    content = (plain, Attribute("a", Kind.DATE), shared, shared, texts, sparse.csr_array(np.eye(3)), np.zeros((0, 2)))
    write_archive(tmp_path / "f", "model", content, Context())
    back = read_archive(tmp_path / "f", "model", Context())
    assert back[:2] == content[:2]
    assert back[1].kind is Kind.DATE
    assert back[2] is back[3]
    assert back[2].tolist() == shared.tolist()
    assert back[4].to_pylist() == ["é", None, ""]
    assert (back[5].toarray() == np.eye(3)).all()
    assert back[6].shape == (0, 2)


def test_only_the_engines_records_can_be_saved(tmp_path):
    @dataclass(frozen=True)
    class Stranger:
        pass

    with pytest.raises(TypeError):
        write_archive(tmp_path / "f", "model", Stranger(), Context())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["os.system", "data.reading.files.load", "data.dataset.Sequence", "context.Context"])
def test_a_file_cannot_name_other_code(saved, name):
    rewrite(saved, lambda manifest, content, arrays: record(content, ".Tree").update(record=name))
    with pytest.raises(engine.InputError, match="no record of the engine"):
        read_archive(saved, "model", Context())


@pytest.mark.parametrize("change", [{"record": "learners.later.Model"}, {"fields": {"later": 1}}])
def test_a_learner_or_field_from_a_later_release_asks_for_an_update(saved, change):
    rewrite(saved, lambda manifest, content, arrays: record(content, ".Tree").update(change))
    with pytest.raises(engine.InputError, match=r"does not know .*later.* Update Workbench"):
        read_archive(saved, "model", Context())


def test_a_changed_byte_is_noticed(saved):
    rewrite(saved, lambda manifest, content, arrays: arrays.reverse(), sign=False)
    with pytest.raises(engine.InputError, match="checksum"):
        read_archive(saved, "model", Context())


@pytest.mark.parametrize("field", ["first_child", "child_count", "attribute"])
def test_a_tree_that_points_outside_itself_is_refused_even_if_signed(saved, field):
    def point_away(manifest, content, arrays):
        arrays[content["objects"][record(content, ".Nodes")["fields"][field]["object"]]["offset"] + 2] = 99

    rewrite(saved, point_away)
    with pytest.raises(engine.InputError, match="damaged"):
        read_archive(saved, "model", Context())


def test_too_new_a_file_and_the_wrong_kind_say_so(saved):
    with pytest.raises(engine.InputError, match="is a model, not a project"):
        read_archive(saved, "project", Context())
    rewrite(saved, lambda manifest, content, arrays: manifest.update(version=99))
    with pytest.raises(engine.InputError, match="too new"):
        read_archive(saved, "model", Context())


def test_a_file_too_large_for_the_computer_is_refused_unread(saved, monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=1000))
    with pytest.raises(engine.InputError, match="more than this computer has"):
        read_archive(saved, "model", Context(lambda *_: pytest.fail("it was read")))


@pytest.mark.parametrize("share", [0, 0.3, 0.99])
def test_a_cut_off_file_is_refused(saved, share):
    saved.write_bytes(saved.read_bytes()[: int(share * saved.stat().st_size)])
    with pytest.raises(engine.InputError, match="damaged"):
        read_archive(saved, "model", Context())
