"""Input past each stated limit is refused at once: within caps on memory and on processor time."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.past_limits import CASES


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
def test_input_past_each_limit_is_refused_at_once_with_its_limit(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-m", "tests.past_limits"]
    child = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=900)
    outcomes = {name: (kind, message) for name, kind, message in map(json.loads, child.stdout.splitlines())}
    assert outcomes.keys() == CASES.keys(), child.stderr
    wrong = [
        f"{name}: {kind}: {message}"
        for name, (kind, message) in outcomes.items()
        if kind != "Refused" or CASES[name][0] not in message
    ]
    assert not wrong, "\n".join(wrong)
