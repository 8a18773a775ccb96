"""The threshold slider and the other views of a million predictions"""

from functools import partial
from time import perf_counter

from benchmarks.tables import Tables
from benchmarks.window import open_in_classify, open_window, print_actions_heading, report
from workbench.engine.evaluation.methods import CrossValidation
from workbench.engine.learners import LEARNERS
from workbench.engine.wording import seconds_text


def run(tables: Tables) -> None:
    print_actions_heading()
    with open_window() as window:
        classify = open_in_classify(window, tables)
        classify.learner.set_spec(LEARNERS.parse("naive-bayes"))
        classify.method.set_method(CrossValidation(2), seed=1)
        report("naive Bayes and 2 folds", classify.train_button.click)
        result = classify.result
        report("open the Curves page", partial(result.open_page, "Curves"))
        panel = result.tabs.currentWidget().panel
        panel.slider.setSliderDown(True)
        moves: list[float] = []

        def move(value: int) -> None:
            started = perf_counter()
            panel.slider.setValue(value)
            panel.repaint()
            moves.append(perf_counter() - started)

        report("move the threshold, until the curves are marked", partial(move, 5))
        for value in range(10, 1000, 10):
            move(value)
        slowest = seconds_text(max(moves))
        print(f"| the slowest of {len(moves)} moves, until the matrix is painted | {slowest} | {slowest} |")
        report("let go, which sets the model's threshold", partial(panel.slider.setSliderDown, False))
        report("open the Predictions page", partial(result.open_page, "Predictions"))
