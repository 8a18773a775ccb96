import os
from pathlib import Path

import pytest

from workbench.engine import saving
from workbench.engine.errors import InputError
from workbench.engine.saving import replacing


def test_a_save_clears_away_the_drafts_of_saves_that_were_killed(tmp_path):
    abandoned, in_use, other = (tmp_path / f".saving-{name}.csv" for name in ("0123abcd", "4567abcd", "accounts"))
    for file in (abandoned, in_use, other):
        file.touch()
    for file in (abandoned, other):
        os.utime(file, (1e9, 1e9))
    with replacing(tmp_path / "table.csv") as draft:
        draft.write_text("a", encoding="utf-8")
    assert set(tmp_path.iterdir()) == {in_use, other, tmp_path / "table.csv"}


def save(path, text):
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8")


@pytest.fixture
def held_open(monkeypatch):
    """Renaming fails as it does on Windows while a file is open, once for each item in this list."""
    refusals, replace = [], Path.replace

    def refusing(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(saving, "_PAUSES_BEFORE_RETRYING", (0, 0, 0))
    return refusals


def test_a_save_outlasts_a_virus_scanner(write, held_open):
    path = write("résumé 表.csv", "old")
    held_open += [PermissionError(13, "Access is denied")] * 3
    save(path, "new")
    assert path.read_text() == "new"


def test_a_file_that_stays_open_elsewhere_is_named_and_kept(write, held_open):
    path = write("table.csv", "old")
    held_open += [PermissionError(13, "Access is denied")] * 4
    with pytest.raises(InputError, match=r"table\.csv: it seems to be open in another program"):
        save(path, "new")
    assert path.read_text() == "old" and list(path.parent.iterdir()) == [path]


def test_a_folder_or_a_read_only_file_is_not_replaced(write, tmp_path):
    with pytest.raises(InputError, match="it is a folder"):
        save(tmp_path, "new")
    path = write("table.csv", "old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("This user may write to any file.")
    with pytest.raises(InputError, match="read-only"):
        save(path, "new")


def test_a_name_may_be_as_long_as_the_system_allows(write):
    path = write("n" * 100 + ".csv" if os.name == "nt" else "n" * 251 + ".csv", "old")
    save(path, "new")
    assert path.read_text() == "new"
