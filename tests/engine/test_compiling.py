import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from numba.core.compiler_lock import global_compiler_lock

import workbench
from workbench.engine import compiling, first_use

KERNELS = {
    "inner.py": "from workbench.engine.compiling import inner_kernel\n@inner_kernel\ndef factor():\n    return {}\n",
    "outer.py": "import numpy as np\nfrom workbench.engine.compiling import kernel\nfrom kernels.inner import factor\n"
    "@kernel\ndef filled(size):\n    return np.full(size, factor())\n",
}
PROGRAM = """
import sys
from pathlib import Path
from workbench.engine import compiling, first_use
compiling.user_cache_path = lambda *_, **__: Path("cache").absolute()
from kernels.outer import filled
begun = []
first_use.listeners.append(lambda: begun.append(first_use.is_compiling()))
first_use.listeners.append(lambda: times.append(first_use.clock()))
times = []
print(filled(3).sum(), sum(begun), first_use.is_compiling(), len(set(times)), "scipy.linalg" in sys.modules)
"""


@pytest.fixture
def run_with_factor(tmp_path):
    def run(factor):
        (tmp_path / "kernels").mkdir(exist_ok=True)
        for name, source in KERNELS.items():
            path = tmp_path / "kernels" / name
            if not path.exists() or path.read_text() != source.format(factor):
                path.write_text(source.format(factor))
        command = [sys.executable, "-B", "-c", PROGRAM]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout.split()

    return run


def test_kernels_compile_once_outside_the_install_and_again_when_a_neighbour_changes(run_with_factor, tmp_path):
    assert run_with_factor(2)[:4] == ["6", "2", "False", "1"]
    assert run_with_factor(2) == ["6", "0", "False", "0", "False"]
    assert sorted(path.name for path in (tmp_path / "kernels").iterdir()) == sorted(KERNELS)
    assert run_with_factor(5)[:3] == ["15", "2", "False"]


def test_no_inner_kernel_returns_an_array():
    """It would not count the reference, and its caller would free the array too soon. numba checks only bare ones."""

    def holds_array(kind):
        parts = [*get_args(kind), *getattr(kind, "__annotations__", {}).values()]
        return kind is np.ndarray or any(map(holds_array, parts))

    package, checked = Path(workbench.__file__).parent, 0
    for path in package.rglob("kernels/*.py"):
        module = import_module(".".join(path.relative_to(package.parent).with_suffix("").parts))
        for name, function in vars(module).items():
            if getattr(function, "targetoptions", {}).get("_nrt") is False:
                assert not holds_array(function.py_func.__annotations__["return"]), name
                checked += 1
    assert checked > 50


def test_the_clock_stands_still_only_for_the_thread_that_compiles(monkeypatch):
    monkeypatch.setattr(compiling.first_use, "perf_counter", iter(range(10**6)).__next__)
    with ThreadPoolExecutor(1) as other, global_compiler_lock:
        assert first_use.clock() == first_use.clock()
        assert other.submit(first_use.clock).result() < other.submit(first_use.clock).result()
