import re
import runpy
import shutil
from pathlib import Path

import pytest

from workbench.engine.samples import SAMPLES

ROOT = Path(__file__).parents[1]
PAGES = [page for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")] if "```python\n" in page.read_text("utf-8")]


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_python_examples_run_and_print_what_they_say(page, tmp_path, monkeypatch, capsys):
    for sample in SAMPLES:
        shutil.copy(sample.path, tmp_path)
    monkeypatch.chdir(tmp_path)
    program = "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))
    exec(program, {})
    printed = capsys.readouterr().out
    assert all(promised in printed for promised in re.findall(r"print\(.*\)  # (.*)", program))


def test_the_reference_is_up_to_date():
    reference = runpy.run_path(str(ROOT / "docs" / "reference.py"))
    assert reference["PAGE"].read_text("utf-8") == reference["page"](), "Run python docs/reference.py"


def test_every_link_leads_to_a_file():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    links = [(page, link) for page in pages for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))]
    assert len(links) > 50
    assert not [(page.name, link) for page, link in links if not (page.parent / link).exists()]
