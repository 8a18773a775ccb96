import base64
import gc
import re
from concurrent.futures import ThreadPoolExecutor
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QPdfWriter

from tests.tables import random_table
from workbench import engine
from workbench.engine.context import Context
from workbench.engine.errors import Stopped
from workbench.engine.learners import LEARNERS
from workbench.reports.document import printing
from workbench.reports.document.blocks import Heading, Paragraph, Picture, Table
from workbench.reports.document.files import save_joint_report, save_report

pytestmark = pytest.mark.usefixtures("qapp")
OWN_TAGS = {"html", "head", "meta", "title", "style", "body", "h1", "h2", "p", "pre", "img"}
OWN_TAGS |= {"table", "thead", "tr", "th", "td"}


class Page(HTMLParser):
    def __init__(self, result, folder):
        super().__init__()
        self.tags, self.pictures, self.parts = set(), [], []
        for ending in ("html", "pdf"):
            save_report(result, folder / f"report.{ending}", Context())
        self.feed((folder / "report.html").read_text(encoding="utf-8"))
        self.text, self.bytes = "|".join(self.parts), (folder / "report.html").stat().st_size
        self.pdf_pages = len(re.findall(rb"/Type /Page\b", (folder / "report.pdf").read_bytes()))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        if tag == "img":
            self.pictures.append(dict(attributes)["src"])

    def handle_data(self, data):
        if data.strip():
            self.parts.append(data)


def test_a_report_holds_the_whole_run_and_needs_no_other_file(tmp_path):
    result = engine.classify(engine.load_sample("credit"), test=engine.Split(), filters=["remove:attributes=citizen"])
    page, ((hits, misses), _) = Page(result, tmp_path), result.scores.confusion.astype(int)
    for part in (
        f"{result.scores.accuracy:.1%} correct on 207 test rows",
        "690 rows and 16 attributes. Read as comma-separated text",
        "Remove “citizen”",
        "Confidence|0.25",
        "Seed|1",
        f"|+|{hits}|{misses}|98|",
        result.model.rules()[0].conditions_text(),
    ):
        assert part in page.text
    assert [address.split(";")[0] for address in page.pictures] == ["data:image/png", "data:image/svg+xml"]
    assert 2 <= page.pdf_pages <= 5


def test_scores_on_training_rows_are_called_that(tmp_path):
    text = Page(engine.classify(engine.load_sample("iris"), test=engine.TrainingSet()), tmp_path).text
    assert "on 150 training rows" in text
    assert text.count("better than new rows would give") == 1


@pytest.mark.parametrize("learner", ["zeror", "oner", "ripper", "naive-bayes", "knn", "random-forest:trees=3"])
def test_other_learners(learner, tmp_path):
    costs = engine.Costs(((0, 1, 77), (1, 0, 1), (1, 1, 0)))
    text = Page(engine.classify(random_table(0), learner, test=engine.Split(), decision=costs), tmp_path).text
    assert LEARNERS[LEARNERS.parse(learner).name].title in text
    assert all(part in text for part in ("|Model|", "|77|", "Total cost"))


@pytest.mark.parametrize("learner", ["linear", "cart:max_depth=2"])
def test_regression(learner, tmp_path):
    result = engine.classify(engine.load_sample("diabetes"), learner, test=engine.Split())
    page = Page(result, tmp_path)
    assert f"An RMSE of {result.scores.rmse:.4g}" in page.text
    assert page.pictures[0].startswith("data:image/png")
    assert "Confusion" not in page.text


@pytest.mark.parametrize(
    ("shape", "learner", "said"),
    [
        ({"rows": 6000, "classes": 26}, "j48:pruned=false,min_leaf=1", "rules, the most used 50 are shown"),
        ({"rows": 1200, "classes": 400}, "naive-bayes", "The matrix of 400 classes does not fit"),
        ({"rows": 30, "numeric": 997}, "naive-bayes", "Of 1,000 attributes, the first 40 are shown and 960 left out"),
    ],
)
def test_a_big_result_gives_a_short_report_that_says_so(shape, learner, said, tmp_path):
    page = Page(engine.classify(random_table(0, **shape), learner, test=engine.Split()), tmp_path)
    assert said in page.text
    assert page.pdf_pages <= 10
    assert page.bytes < 2_000_000


@pytest.mark.parametrize("learner", ["j48", "naive-bayes"])
def test_names_and_values_stay_text(awkward, learner, tmp_path):
    page = Page(engine.classify(awkward, learner, test=engine.Split()), tmp_path)
    assert page.tags <= OWN_TAGS
    assert all(f"|{' '.join(attribute.name.split())}|" in page.text for attribute in awkward.attributes)
    if learner == "j48":
        drawing = ElementTree.fromstring(base64.b64decode(page.pictures[-1].split(",")[1]))
        assert "<b>x</b>" in "".join(drawing.itertext())


def test_the_printed_pages_keep_text_as_text_and_a_picture_with_its_heading(tmp_path):
    drawing = Picture("", "svg+xml", b"", 600, 700)
    blocks = [Heading("One"), Table(["<b>x</b>"], [["&amp;"]] * 20), Heading("Two"), drawing, Paragraph("<i>end")]
    pdf = QPdfWriter(str(tmp_path / "pages.pdf"))
    pdf.setResolution(96)
    document = printing.laid_out("", blocks, QSizeF(680, 900), pdf)
    assert all(text in document.toPlainText() for text in ("<b>x</b>", "&amp;", "<i>end"))
    (place,) = printing.picture_places(document)
    assert 920 < place.top() < place.bottom() < 1800
    assert document.documentLayout().blockBoundingRect(document.lastBlock()).top() >= place.bottom()


def test_a_tuned_run_is_reported_and_saved_with_the_settings_that_it_chose(tmp_path):
    tuning = engine.Tuning({"min_leaf": (17, 23)}, folds=2)
    result = engine.classify(random_table(2), test=engine.Split(), tuning=tuning)
    chosen = LEARNERS.settings(result.pipeline.chosen)["min_leaf"]
    text = Page(result, tmp_path).text
    assert f"Tuned: min_leaf={chosen}" in text
    assert f"|{chosen}|2|" in text
    assert engine.save_model(result, tmp_path / "m.wbmodel").learner == result.pipeline.chosen


def test_runs_share_a_table_only_if_they_were_tested_on_the_same_rows(tmp_path):
    iris, split = engine.load_sample("iris"), engine.Split()
    runs = [
        ("<b>a", engine.classify(iris, test=split, filters=["normalize"])),
        ("own", engine.classify(iris, test=engine.TrainingSet())),
        ("b", engine.classify(iris, "oner", test=split)),
        ("number", engine.classify(engine.load_sample("diabetes"), "zeror", test=split)),
    ]
    save_joint_report(runs, tmp_path / "all.html", Context())
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    tables = page.split("<h1>")[1].split("<table")[1:]
    names = [re.findall(r'<tr><td align="left">(.*?)<', table) for table in tables]
    assert names == [["1. &lt;b&gt;a", "3. b"], ["2. own*"], ["4. number"]]
    assert page.count("<h2>Data</h2>") == 4 and page.count("are not in the file&#x27;s units") == 1


def test_a_pdf_can_be_printed_or_stopped_on_a_plain_thread(qtlog):
    chapters, stopped = [[Heading("One"), Table(["a"], [["b"]] * 400)]] * 2, Context()
    checks = iter([False, True])

    class StopsMidway:
        def check(self):
            if next(checks):
                stopped.stop()
            stopped.check()

    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(printing.pdf_bytes, "", chapters, Context()).result().startswith(b"%PDF")
        assert isinstance(pool.submit(printing.pdf_bytes, "", chapters, StopsMidway()).exception(), Stopped)
    gc.collect()
    assert not qtlog.records
