import shutil
import subprocess
import sys

import pytest

from tests.saved.facts import PROJECTS
from workbench.engine.context import Context
from workbench.engine.errors import InputError
from workbench.engine.storage.archive import write_archive
from workbench.engine.storage.projects import Project, load_project, save_project

FIRST = PROJECTS / "format-1.wbproject"
STALLED_SAVE = """
import sys, time
import numpy as np
from dataclasses import replace
from workbench.engine.context import Context
from workbench.engine.storage.projects import load_project, save_project

def stall(share, doing):
    print("half way", flush=True)
    time.sleep(120)

larger = replace(load_project(sys.argv[1]), kept={"filling": np.ones(3_000_000)})
save_project(larger, sys.argv[1], Context(stall))
"""


def test_a_kill_during_a_save_leaves_the_earlier_file_whole(tmp_path):
    path = tmp_path / "work.wbproject"
    shutil.copy(FIRST, path)
    with subprocess.Popen([sys.executable, "-c", STALLED_SAVE, path], stdout=subprocess.PIPE, text=True) as child:
        said = child.stdout.readline()
        child.kill()
    assert said == "half way\n"
    assert path.read_bytes() == FIRST.read_bytes()


def test_an_archive_with_something_else_in_it_is_refused(tmp_path):
    write_archive(tmp_path / "odd.wbproject", "project", (1, 2), Context())
    with pytest.raises(InputError, match="holds no project"):
        load_project(tmp_path / "odd.wbproject")


@pytest.mark.parametrize("spoil", [lambda codes: codes + 50, lambda codes: codes - 50, lambda codes: codes[1:]])
def test_a_table_whose_cells_would_lead_a_kernel_astray_is_refused(credit, spoil, tmp_path):
    spoiled = credit.with_column(credit.class_index, credit.target, spoil(credit.labels))
    save_project(Project(spoiled), tmp_path / "odd.wbproject")
    with pytest.raises(InputError, match="do not fit their table"):
        load_project(tmp_path / "odd.wbproject")
