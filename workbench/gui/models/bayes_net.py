"""The graph of a Bayesian network, and the table of a chosen node."""

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from workbench.charts.dependences import CLASS, MOST_DRAWN, WORDS, Graph, graph_around, graph_chart
from workbench.engine.evaluation.result import Result
from workbench.engine.learners.bayes.network import NO_PARENT, NetworkModel
from workbench.engine.wording import counted
from workbench.gui.jobs import Lane
from workbench.gui.models.class_table import PRIOR_NOTE, WORDS_NOTE, ClassTable, Grid, prior_grid, words_grid
from workbench.gui.widgets.basics import card, column, combo_box, label, row, splitter
from workbench.gui.widgets.chart import ChartView


def _node_table(model: NetworkModel, chosen: int) -> tuple[str, Grid]:
    classes = model.class_attribute.values
    if chosen == CLASS:
        return PRIOR_NOTE, prior_grid(classes, model.prior)
    if chosen == WORDS and model.words:
        return WORDS_NOTE, words_grid(classes, model.words)
    node = model.nodes[chosen]
    values, numbers = node.values, node.probabilities.reshape(-1, len(classes))
    if node.parent == NO_PARENT:
        grid = Grid(classes, [node.attribute.name], lambda line: [values[line]], numbers)
        return "The probability of each value, given the class.", grid
    parent = model.nodes[node.parent]
    given, titles = (*parent.values, "missing"), [parent.attribute.name, node.attribute.name]
    grid = Grid(classes, titles, lambda line: [given[line // len(values)], values[line % len(values)]], numbers)
    return "The probability of each value, given the class and the value of the attribute in the first column.", grid


def _graph_note(model: NetworkModel) -> str:
    note = "An arrow from A to B means that B depends on A. Click a node, or choose it from the list, for its table."
    if len(model.nodes) > MOST_DRAWN:
        note += f" {MOST_DRAWN} of {len(model.nodes):,} attributes are drawn, around the chosen one."
    if model.nodes and not model.links:
        note += " No two attributes were linked, so this is Naive Bayes."
    if model.unused:
        note += f" Left out for saying nothing of the class: {counted(len(model.unused), 'attribute')}."
    return note


class View(QWidget):
    graph: Graph

    def __init__(self) -> None:
        super().__init__()
        self.chart, self.chart_note = ChartView("Bayesian network"), label(look="muted", wrap=True)
        self.chooser, self.note = combo_box("Node", "Whose table is shown."), label(look="muted", wrap=True)
        self.table, self._working = ClassTable("Table of the node"), Lane(self)
        chooser = row(label("Table of", "heading"), (self.chooser, 1))
        graph = card(label("Network", "heading"), self.chart_note, (self.chart, 1))
        column(splitter((graph, 6), (card(chooser, self.note, (self.table, 1)), 5)), on=self)
        self.chooser.activated.connect(self._show_node)
        self.chart.clicked_at.connect(self._choose_at)

    def show_result(self, result: Result) -> None:
        model = result.model
        assert isinstance(model, NetworkModel)
        self.graph = graph_around(model, CLASS)
        self.chart_note.setText(_graph_note(model))
        self.chooser.clear()
        for node in [CLASS, *[WORDS] * bool(model.words), *range(len(model.nodes))]:
            self.chooser.addItem(self.graph.name(node), node)
        linked = (place for place in self.graph.places if place >= 0 and model.nodes[place].parent != NO_PARENT)
        self._choose(next(linked, [*self.graph.places][-1]))

    def _choose_at(self, place: QPointF) -> None:
        if found := self.chart.data_at(place):
            self._choose(self.graph.node_near(*found[1:]))

    def _choose(self, node: int) -> None:
        self.chooser.setCurrentIndex(self.chooser.findData(node))
        self._show_node()

    def _show_node(self) -> None:
        model, chosen = self.graph.model, self.chooser.currentData()
        parent = model.nodes[chosen].parent if chosen >= 0 else NO_PARENT
        if chosen not in self.graph.places or (parent != NO_PARENT and parent not in self.graph.places):
            self.graph = graph_around(model, chosen)
        self.chart.show_chart(graph_chart(self.graph, chosen))

        def show(made: tuple[str, Grid]) -> None:
            self.note.setText(made[0])
            self.table.show_grid(made[1])

        self._working.start(lambda _: _node_table(model, chosen), show)
