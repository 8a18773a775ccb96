"""The manual's examples run, in a folder that holds the samples. A block fenced as `text` is only shown."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import pytest

from workbench import cli
from workbench.engine.samples import SAMPLES

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def code_in(page, *languages):
    blocks = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
    return "\n".join(code for language, code in blocks if language in languages)


def commands_in(page):
    lines = code_in(page, "", "sh").replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith("workbench ")]


@pytest.fixture
def among_samples(tmp_path, monkeypatch):
    for sample in SAMPLES:
        shutil.copy(sample.path, tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", [page for page in PAGES if code_in(page, "python")], ids=lambda page: page.name)
def test_python_examples_run_and_print_what_they_say(page, among_samples, capsys):
    program = code_in(page, "python")
    exec(program, {})
    printed = capsys.readouterr().out
    assert not [promised for promised in re.findall(r"print\(.*\)  # (.*)", program) if promised not in printed]


@pytest.mark.parametrize("page", list(filter(commands_in, PAGES)), ids=lambda page: page.name)
def test_commands_run(page, among_samples, capsys):
    for line in commands_in(page):
        arguments = shlex.split(line, comments=True)[1:]
        # These would open a window, or reach beyond the test's folder.
        assert arguments[0] in cli.COMMANDS.keys() - {"shortcut"} and "--scheduler" not in line, "Fence it as text."
        status, printed = cli.main(arguments), capsys.readouterr()
        assert status == 0 and printed.out, f"{line}\n{printed.err}"


def test_the_reference_is_up_to_date():
    reference = runpy.run_path(str(ROOT / "docs" / "reference.py"))
    assert reference["PAGE"].read_text("utf-8") == reference["page"](), "Run python docs/reference.py"


def test_the_readme_leads_to_every_page_and_to_nothing_missing():
    linked = {ROOT / link for link in re.findall(r"\]\((?!http|#)([^)#]+)", README.read_text("utf-8"))}
    assert set(PAGES) - linked == {README}
    assert not [path for path in linked if not path.exists()]


def test_the_page_on_the_command_line_has_every_command():
    page = (ROOT / "docs" / "command-line.md").read_text("utf-8")
    assert set(re.findall(r"^\| `workbench ([a-z]+)", page, re.MULTILINE)) == set(cli.COMMANDS)
