import os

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
