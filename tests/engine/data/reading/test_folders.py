import json

import numpy as np
import pytest
from PIL import Image

from workbench import engine
from workbench.cli import main
from workbench.engine.data.pixels import PixelGrid
from workbench.engine.data.reading.matching import read_matching
from workbench.engine.errors import InputError


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        content.save(path)


def rows(data):
    return [[data.cell_text(r, c) for c in range(len(data.attributes))] for r in range(len(data))]


def test_texts_become_rows_and_all_else_is_noted(tmp_path):
    files = {
        "spam/b.txt": "Café, gratis\r\nnow".encode("windows-1252"),
        "spam/old/7": b"win",
        "ham/a.TXT": "héllo".encode("utf-16"),
        "ham/empty.txt": b"",
        "ham/binary.txt": b"\0\1\2\3\4",
        "ham/.DS_Store": b"x",
        "ham/Thumbs.db": b"x",
        ".git/config": b"x",
        "README.txt": b"x",
    }
    for name, content in files.items():
        put(tmp_path / name, content)
    data = engine.load(tmp_path)
    assert rows(data) == [
        ["a.TXT", "héllo", "ham"],
        ["empty.txt", None, "ham"],
        ["b.txt", "Café, gratis\nnow", "spam"],
        ["old/7", "win", "spam"],
    ]
    assert (data.target.name, data.attributes[0].role) == ("class", "identifier")
    assert all(name in " ".join(data.notes) for name in ("ham/binary.txt", ".DS_Store", "Thumbs.db", ".git", "README"))


def test_pictures_become_grey_pixels_line_by_line(tmp_path):
    corner = np.zeros((4, 4), np.uint8)
    corner[:2, 2:] = 200
    put(tmp_path / "a/1.png", Image.fromarray(corner))
    put(tmp_path / "a/2.png", Image.fromarray(corner.astype(np.uint16) * 257))
    put(tmp_path / "b/clear.png", Image.new("RGBA", (9, 5)))
    put(tmp_path / "b/cut.png", (tmp_path / "a/1.png").read_bytes()[:45])
    turned = Image.Exif()
    turned[0x0112] = 3
    Image.fromarray(corner).save(tmp_path / "b/turned.png", exif=turned)
    data = engine.load(tmp_path, picture_size=2)
    assert [a.name for a in data.attributes] == ["file", "pixel_1_1", "pixel_1_2", "pixel_2_1", "pixel_2_2", "class"]
    assert data.input_matrix().T.tolist() == [[0, 200, 0, 0], [0, 200, 0, 0], [255] * 4, [0, 0, 200, 0]]
    assert "“b/cut.png” is left out" in data.notes[0]
    assert PixelGrid.of(data.take(np.array([3, 0]))).picture(1).tolist() == [[0, 200], [0, 0]]
    assert len(engine.load(tmp_path).inputs) == 256


def test_a_second_folder_needs_no_classes_and_is_read_at_the_training_size(tmp_path):
    picture = Image.linear_gradient("L")
    for name in ("known/a/1.png", "known/b/1.png", "new/1.png"):
        put(tmp_path / name, picture)
    data = engine.load(tmp_path / "known", picture_size=3)
    new = read_matching(tmp_path / "new", data.attributes, "class", trained=data.source).data
    assert np.array_equal(new.input_matrix()[:, 0], data.input_matrix()[:, 0])


def test_folders_that_make_no_table_are_refused(tmp_path):
    put(tmp_path / "loose.txt", b"x")
    with pytest.raises(InputError, match="subfolder of its own"):
        engine.load(tmp_path)
    put(tmp_path / "a/bad.jpg", b"x")
    with pytest.raises(InputError, match=r"a/bad\.jpg.*damaged"):
        engine.load(tmp_path)
    with pytest.raises(InputError, match="from 2 to 64"):
        engine.load(tmp_path, picture_size=1000)


def test_the_command_line_takes_a_folder_and_a_size(tmp_path, capsys):
    put(tmp_path / "a/1.jpg", Image.new("RGB", (30, 20), "red"))
    assert main(["describe", str(tmp_path), "--picture-size", "3", "--json"]) == 0
    assert len(json.loads(capsys.readouterr().out)["attributes"]) == 11


def test_too_many_files_and_too_large_a_picture_are_refused(tmp_path, monkeypatch):
    (tmp_path / "cats").mkdir()
    for name in ("a.png", "b.png"):
        Image.new("L", (4, 4)).save(tmp_path / "cats" / name)
    monkeypatch.setattr("workbench.engine.data.reading.pictures._MOST_PIXELS", 15)
    with pytest.raises(engine.InputError, match="over 15 pixels"):
        engine.load(tmp_path)
    monkeypatch.setattr("workbench.engine.data.reading.folders._MOST_FILES", 1)
    with pytest.raises(engine.InputError, match="which is the limit"):
        engine.load(tmp_path)
