import json

import pytest

from workbench.cli import main


@pytest.fixture
def workbench(capsys):
    """Run a command. Returns its output (parsed, with --json), or its message if it must be refused."""

    def run(*argv, refused=False):
        status = main([str(part) for part in argv])
        out, err = capsys.readouterr()
        assert status == (2 if refused else 0), err
        return err if refused else json.loads(out) if "--json" in argv else out

    return run
