import subprocess
import sys

import pytest

from workbench import cli
from workbench.engine.samples import SAMPLES

CREDIT = str(SAMPLES[0].path)
PROGRAM = "import sys; from workbench import cli; cli.main(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
SLOW = {"PySide6", "matplotlib", "pandas", "scipy.linalg", "sklearn"}


@pytest.mark.parametrize(
    ("command", "also_spared"),
    [(["list"], {"numba"}), (["describe", CREDIT], {"numba"}), (["classify", CREDIT], set())],
)
def test_a_command_imports_only_what_it_needs(command, also_spared):
    # Compiling needs more than loading, so the kernels are cached first.
    assert cli.main(command) == 0
    loaded = subprocess.run([sys.executable, "-c", PROGRAM, *command], capture_output=True, text=True, check=True)
    assert not (SLOW | also_spared) & set(loaded.stderr.split())
