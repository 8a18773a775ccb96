import os
import runpy
import subprocess
import sys

import pytest

from workbench.engine.samples import SAMPLES

IRIS = next(sample.path for sample in SAMPLES if sample.file == "iris.csv")


def test_the_script_and_the_code_are_written(workbench, tmp_path):
    files = ("--save-script", tmp_path / "run.py", "--save-code", tmp_path / "tree.sql")
    answer = workbench("classify", IRIS, "--split", "50", "--seed", "4", "--json", *files)
    assert runpy.run_path(str(tmp_path / "run.py"))["scores"].confusion.tolist() == answer["confusion"]
    assert 'FROM "iris"' in (tmp_path / "tree.sql").read_text(encoding="utf-8")


def test_a_report_needs_no_display(tmp_path):
    bare = {key: value for key, value in os.environ.items() if "DISPLAY" not in key and key != "QT_QPA_PLATFORM"}
    command = [
        sys.executable,
        "-m",
        "workbench",
        "classify",
        IRIS,
        "--learner",
        "zeror",
        "--report",
        tmp_path / "r.pdf",
    ]
    subprocess.run(command, env=bare, check=True, capture_output=True)
    assert (tmp_path / "r.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("flag", ["--report", "--save-script", "--save-code", "--save-model"])
def test_a_wrong_ending_is_refused_before_any_work(workbench, flag):
    assert "out.doc" in workbench("classify", "absent.csv", flag, "out.doc", refused=True)


def test_only_a_tree_has_code(workbench, tmp_path):
    assert "not one tree" in workbench(
        "classify", IRIS, "--learner=zeror", "--save-code", tmp_path / "t.py", refused=True
    )
    assert not list(tmp_path.iterdir())


def test_a_missing_folder_or_a_name_used_twice_is_refused_before_training(workbench, write, tmp_path):
    table, code = write("table.txt", "x,c\n1,a\n"), tmp_path / "tree.py"
    assert "no folder" in workbench("classify", table, "--report", tmp_path / "gone" / "r.html", refused=True)
    assert "twice" in workbench("classify", table, "--save-tree", table, refused=True)
    assert "twice" in workbench("classify", table, "--save-script", code, "--save-code", code, refused=True)
