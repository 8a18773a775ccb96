import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtGui import QImage

from benchmarks.made_trees import bushy, fan, made_tree
from tests.tables import table
from workbench import engine
from workbench.drawing.tree_files import TreeExport, save_tree, tree_svg
from workbench.engine.errors import InputError
from workbench.engine.trees.text import tree_text
from workbench.style import DARK, class_colour

pytestmark = pytest.mark.usefixtures("qapp")


def j48(data):
    return engine.classify(data, "j48", test=engine.TrainingSet()).model.tree


@pytest.fixture(scope="module")
def tennis():
    return j48(engine.load_sample("play-tennis"))


@pytest.fixture(scope="module")
def awkward():
    values = ['say "a"'] * 3 + ["c:\\new\\"] * 3 + ["bell\a"] * 3
    return j48(table(**{"<b>x</b>": values}, label=["&amp;"] * 3 + ["]]><i>"] * 3 + ["café"] * 3))


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


def test_svg_has_real_text(tennis, tmp_path):
    save_tree(tennis, tmp_path / "tree.SVG", caption="Built on all 14 rows")
    words = texts((tmp_path / "tree.SVG").read_bytes())
    assert {"Built on all 14 rows", "outlook", "sunny", "humidity", "14 rows"} <= set(words)
    assert (words.count("yes"), words.count("no")) == (3 + 1, 2 + 1)


def test_names_stay_text_in_svg(awkward):
    svg = tree_svg(awkward, "<script>&\x01")
    assert svg.startswith("<svg") and "<b>" not in svg and "<script>" not in svg
    assert {"<b>x</b>", 'say "a"', "c:\\new\\", "bell", "&amp;", "]]><i>", "café", "<script>&"} <= set(texts(svg))


def test_names_stay_text_in_graphviz(awkward, tmp_path):
    save_tree(awkward, tmp_path / "tree.dot", caption='"; n9 [')
    dot = (tmp_path / "tree.dot").read_text(encoding="utf-8")
    labels = re.findall(r'label="((?:[^"\\]|\\.)*)"[,\]]', dot)
    assert labels[:5] == [r"\"; n9 [", r"<b>x</b>\n9 rows", r"&amp;amp;\n3 rows", r"  say \"a\" ", r"]]><i>\n3 rows"]
    assert labels[5] == r"  c:\\new\\ " and re.findall(r"n0 -> n(\d)", dot) == ["1", "2", "3"]


def test_png_has_the_theme_and_the_classes(tennis, tmp_path):
    TreeExport(tennis, theme=DARK).save(tmp_path / "tree.png")
    image = QImage(str(tmp_path / "tree.png"))
    colours = {f"#{colour & 0xFFFFFF:06x}" for colour in np.unique(np.frombuffer(image.constBits(), np.uint32))}
    assert image.pixelColor(0, 0).name() == DARK.surface and {class_colour(0), class_colour(1), DARK.text} <= colours


def test_text_is_the_caption_and_wekas_form(tennis, tmp_path):
    save_tree(tennis, tmp_path / "tree.txt", caption="Tested")
    assert (tmp_path / "tree.txt").read_text(encoding="utf-8") == f"Tested\n\n{tree_text(tennis)}\n"


def test_a_huge_tree_is_folded_to_one_page_or_refused(tmp_path):
    tree = made_tree(bushy(21_000))
    save_tree(tree, tmp_path / "tree.pdf")
    pdf = (tmp_path / "tree.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1 and b"/Font" in pdf
    assert any(f"{tree.leaf_count:,} leaves are folded" in text for text in texts(tree_svg(tree)))
    (tmp_path / "tree.svg").write_text("earlier")
    with pytest.raises(InputError, match=r"holds up to 20,000\. Save it as Graphviz or text"):
        save_tree(tree, tmp_path / "tree.svg")
    assert (tmp_path / "tree.svg").read_text() == "earlier"


def test_a_test_with_very_many_branches_is_refused_as_a_picture_and_summarised_in_a_report(tmp_path):
    tree = made_tree(fan(2000))
    with pytest.raises(InputError, match="branches, too many to read in one picture"):
        save_tree(tree, tmp_path / "tree.png")
    assert "+ 3,000 leaves" in texts(tree_svg(tree))


@pytest.mark.parametrize(("name", "why"), [("tree.jpg", r"\.dot or \.txt, not as “tree.jpg”"), ("no/t.png", "Cannot")])
def test_bad_paths_are_refused(tennis, tmp_path, name, why):
    with pytest.raises(InputError, match=why):
        save_tree(tennis, tmp_path / name)


def test_files_can_be_made_on_another_thread(tennis):
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(tree_svg, tennis).result() == tree_svg(tennis)


def test_saving_needs_no_display(tmp_path):
    script = (
        "import sys; from benchmarks.made_trees import made_tree; from workbench.drawing.tree_files import save_tree;"
        "save_tree(made_tree([2, 0, 0]), sys.argv[1])"
    )
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    subprocess.run([sys.executable, "-c", script, tmp_path / "tree.png"], env=bare, check=True)
    assert QImage(str(tmp_path / "tree.png")).width() > 500


def test_a_picture_names_its_class_and_keeps_a_caption_that_fits_on_one_line(tennis):
    caption = "Built on all 14 rows · 5 leaves · not the one tested"
    assert {caption, "Predicts play."} <= set(texts(tree_svg(tennis, caption)))


def test_a_summary_quotes_a_class_that_is_no_word():
    assert any(re.fullmatch(r".*\d+% “\d”", text) for text in texts(tree_svg(j48(engine.load_sample("digits")))))


def test_the_other_of_two_values_is_named():
    data = table(paid=["t", "f"] * 4, label=["a", "b"] * 4)
    tree = engine.classify(data, "j48:binary_splits=true", test=engine.TrainingSet()).model.tree
    assert {"t", "f"} <= set(texts(tree_svg(tree)))
