"""The panels beside the tree, and the rules"""

from functools import partial

from PySide6.QtCore import Qt

from benchmarks.tables import Tables
from benchmarks.window import open_in_classify, open_window, print_actions_heading, report
from workbench.engine.evaluation.methods import CrossValidation
from workbench.gui.rules.table import ACCURACY


def run(tables: Tables) -> None:
    print_actions_heading()
    with open_window() as window:
        classify = open_in_classify(window, tables)
        classify.method.set_method(CrossValidation(2), seed=1)
        report("J48 and 2 folds", classify.train_button.click)
        result = classify.result
        report("open the Tree page", partial(result.open_page, "Tree"))
        page = result.tabs.currentWidget()
        report("list the root's rows", page.node.rows_button.click)
        report("“Why this split?” at the root", page.node.why_button.click)
        report("the same at another node", partial(page.view.select, 1))
        report("follow a tested row", partial(page.show_place, 0))
        report("What if, with every value missing", page.what_if.clear_button.click)
        report("12 prunings on those folds", partial(page.panels.setCurrentWidget, page.pruning))
        report("move the slider", partial(page.pruning.slider.setValue, 0))
        report("open the Rules page", partial(result.open_page, "Rules"))
        rules = result.tabs.currentWidget()
        report("sort the rules", partial(rules.table.sortByColumn, ACCURACY, Qt.SortOrder.DescendingOrder))
        report("copy them all", rules.copy_button.click)
