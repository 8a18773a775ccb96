"""A neural network's layers and loss curve."""

from PySide6.QtWidgets import QWidget

from workbench.charts.networks import layers_chart, loss_chart
from workbench.engine.evaluation.result import Result
from workbench.engine.learners import LEARNERS
from workbench.engine.learners.mlp import NetworkModel
from workbench.engine.wording import counted
from workbench.gui.tree.shown import untuned
from workbench.gui.widgets.basics import card, column, label, splitter
from workbench.gui.widgets.chart import ChartView


class View(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.layers, self.loss = ChartView("Layers"), ChartView("Loss curve")
        self.layers_note, self.loss_note = label(look="muted", wrap=True), label(look="muted", wrap=True)
        layers = card(label("Layers", "heading"), self.layers_note, (self.layers, 1))
        loss = card(label("Loss curve", "heading"), self.loss_note, (self.loss, 1))
        column(splitter((layers, 3), (loss, 2)), on=self)

    def show_result(self, result: Result) -> None:
        model = result.model
        assert isinstance(model, NetworkModel)
        epochs = len(model.losses)
        ran_out = epochs == LEARNERS.settings(untuned(result).learner)["epochs"]
        self.layers_note.setText(
            f"{counted(model.size()[0], 'weight')}. Solid lines are positive and dashed ones negative; "
            "of a large layer, the strongest units are drawn."
        )
        self.loss_note.setText(
            f"Training ended at the limit of {counted(epochs, 'epoch')}."
            if ran_out
            else f"Training ended after {counted(epochs, 'epoch')}, when the loss had stopped falling."
        )
        self.layers.show_chart(layers_chart(model))
        self.loss.show_chart(loss_chart(model))
