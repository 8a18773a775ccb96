"""A neural network: layers of rectified linear units, trained by Adam."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from workbench.engine import workers
from workbench.engine.catalogue import Parameter, Settings
from workbench.engine.context import Context
from workbench.engine.data.dataset import Dataset
from workbench.engine.errors import InputError
from workbench.engine.learners.learner import Learner, Model
from workbench.engine.learners.library.encoding import Encoding
from workbench.engine.learners.library.examples import Examples, check_size, on_usable_rows
from workbench.engine.learners.library.outcome import Outcome
from workbench.engine.learners.table_size import TableSize
from workbench.engine.wording import counted, number_text

_BATCHES_AN_EPOCH = 20
_BATCH_ROWS = (200, 1000)
_LEAST_FALL_IN_LOSS = 5e-4
_USUAL_EPOCHS = 50


@dataclass(frozen=True, eq=False)
class NetworkModel(Model):
    view = "mlp"

    encoding: Encoding
    outcome: Outcome
    # For each layer after the inputs. Weights have a line for each unit of the layer before.
    weights: tuple[np.ndarray, ...]
    biases: tuple[np.ndarray, ...]
    # On the training rows, in each epoch.
    losses: np.ndarray

    @property
    def layer_sizes(self) -> list[int]:
        return [self.encoding.width, *map(len, self.biases)]

    def predict(self, data: Dataset, context: Context | None = None) -> np.ndarray:
        def scores(rows: slice) -> np.ndarray:
            signals = self.encoding.matrix(data, rows)
            for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
                signals = np.maximum(signals @ weights + biases, 0)
            return signals @ self.weights[-1] + self.biases[-1]

        return self.outcome.answers(len(data), scores, context)

    def text(self) -> str:
        inputs, *hidden, outputs = self.layer_sizes
        layers = [counted(inputs, "input"), *(counted(n, "hidden unit") for n in hidden), counted(outputs, "output")]
        return (
            f"Neural network\n\nLayers  : {', '.join(layers)}\nWeights : {self.size()[0]:,}\n"
            f"Loss    : from {number_text(self.losses[0], 4)} to {number_text(self.losses[-1], 4)} "
            f"in {counted(len(self.losses), 'epoch')}"
        )

    def facts(self) -> dict[str, Any]:
        return {"network": {"layers": self.layer_sizes, "losses": self.losses.tolist()}}

    def size(self) -> tuple[int, str]:
        return sum(array.size for array in self.weights + self.biases), "weights"


def _batch_rows(rows: int) -> int:
    return int(np.clip(rows // _BATCHES_AN_EPOCH, *_BATCH_ROWS))


def estimator(rows: int, numeric: bool, settings: Settings, seed: int) -> Any:
    from sklearn.neural_network import MLPClassifier, MLPRegressor

    batch = min(_batch_rows(rows), rows)
    return (MLPRegressor if numeric else MLPClassifier)(
        hidden_layer_sizes=(settings["units"],) * settings["layers"],
        # scikit-learn charges the penalty to every batch. It should count once for all the rows, as a ridge does.
        alpha=settings["decay"] * batch / rows,
        batch_size=batch,
        learning_rate_init=settings["learning_rate"],
        max_iter=settings["epochs"],
        tol=_LEAST_FALL_IN_LOSS,
        random_state=seed,
    )


def train(examples: Examples, numeric: bool, settings: Settings, seed: int) -> tuple[Any, Any, np.ndarray]:
    network = estimator(len(examples.targets), numeric, settings, seed)
    # Batches are drawn row by row.
    matrix = np.ascontiguousarray(examples.matrix) if isinstance(examples.matrix, np.ndarray) else examples.matrix
    try:
        network.fit(matrix, examples.targets, examples.uneven_weights)
    except ValueError as fault:
        if "non-finite" not in str(fault):
            raise
        raise InputError("The network's weights grew without limit. Lower the learning rate.") from None
    if len(network.loss_curve_) < network.max_iter and network._no_improvement_count <= network.n_iter_no_change:
        # scikit-learn swallows Ctrl+C, and hands over a half-trained network.
        raise KeyboardInterrupt
    return tuple(network.coefs_), tuple(network.intercepts_), np.array(network.loss_curve_)


@on_usable_rows
def fit(data: Dataset, settings: Settings, context: Context) -> NetworkModel:
    encoding, outcome = Encoding.of(data, context), Outcome.of(data)
    units = settings["units"]
    check_size(units * (encoding.width + units * (settings["layers"] - 1) + len(outcome.classes)))
    examples = Examples.of(data, encoding, outcome, context)
    trained = workers.call(context, train, examples, outcome.is_numeric, settings, context.seed)
    return NetworkModel(encoding, outcome, *trained)


def estimate_seconds(data: Dataset, settings: Settings, predicted_rows: int) -> float:
    """Each row passes through the weights of its own cells, and each batch changes all the weights."""
    size, units = TableSize.of(data), settings["units"]
    later_weights = units * (units * (settings["layers"] - 1) + size.scores)
    row = 5e-7 * settings["layers"] + 1.2e-10 * (units * size.cells + later_weights)
    batch = 1e-4 + 5e-9 * (units * size.columns + later_weights)
    return min(settings["epochs"], _USUAL_EPOCHS) * size.rows * (row + batch / _batch_rows(size.rows))


LEARNER = Learner(
    name="mlp",
    title="Neural network",
    short_title="Neural network",
    aliases=("MultilayerPerceptron", "neural-network"),
    summary="Passes the attributes through layers of simple units, whose weights are adjusted to lessen the errors.",
    fit=fit,
    estimate_seconds=estimate_seconds,
    faster="gradient-boosting",
    regresses=True,
    parameters=(
        Parameter(
            "layers", "Hidden layers", 1, "How many layers lie between inputs and outputs.", 1, 8, tried=(1, 2, 3)
        ),
        Parameter(
            "units",
            "Units a layer",
            48,
            "More units can fit a more intricate pattern, and take longer.",
            low=1,
            high=2000,
            tried=(2, 4, 8, 16, 48, 128),
        ),
        Parameter(
            "epochs",
            "Most epochs",
            200,
            "How often to go through the rows. Training ends sooner once the loss stops falling.",
            low=1,
            high=100_000,
            step=50,
            tried=(10, 25, 50, 100, 200, 500),
        ),
        Parameter(
            "learning_rate",
            "Learning rate",
            0.01,
            "The size of each adjustment. Too large a rate makes the loss jump about.",
            low=0.00001,
            high=1,
            step=0.005,
            advanced=True,
            tried=(0.001, 0.003, 0.01, 0.03, 0.1),
        ),
        Parameter(
            "decay",
            "Weight decay",
            1.0,
            "Higher values pull the weights towards zero, which guards against fitting chance.",
            low=0,
            high=10_000,
            step=0.5,
            advanced=True,
            tried=(0.0, 0.1, 0.3, 1.0, 3.0, 10.0),
        ),
    ),
)
