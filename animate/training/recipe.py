"""The defaults that depend on what else was asked for."""

from dataclasses import dataclass

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.data.options import FORMULA_OPTIONS, DataOptions
from animate.errors import AnimateError
from animate.model.network import Network, parameter_count
from animate.recording.options import EVERY, SNAPSHOTS, RecordingOptions
from animate.recording.recorder import capacity
from animate.training.options import TrainingOptions

CLASSIC_RATE = 0.002
FULL_BATCH = 1000  # up to this many rows, every update sees them all
BATCH = 512


@dataclass(frozen=True)
class Scale:
    """From the data's units to the network's: (value − mean) / spread."""

    x_mean: float = 0
    x_spread: float = 1
    y_mean: float = 0
    y_spread: float = 1

    @classmethod
    def standardising(cls, x: Floats, y: Floats) -> "Scale":
        flat = np.ptp(y) <= 1e-13 * np.abs(y).max()
        y_spread = (0.1 * abs(y[0]) or 1) if flat else y.std()
        return cls(*map(float, (x.mean(), x.std() or 1, y.mean(), y_spread)))

    def x(self, x: Floats) -> Floats:
        return (x - self.x_mean) / self.x_spread

    def y(self, y: Floats) -> Floats:
        return (y - self.y_mean) / self.y_spread


def is_classic(synthetic: bool, data: DataOptions, training: TrainingOptions) -> bool:
    """Whether to train as the tutorial does: raw x, N(0, 1) weights, plain descent, a fixed rate.

    Its rate is at the edge of stability, so any change to the problem needs a rate of its own.
    """
    if not synthetic or set(data.changed()) & set(FORMULA_OPTIONS):
        return False
    if training.optimizer not in (None, "sgd"):
        return False
    changed = set(training.changed()) & {"hidden", "activation", "batch", "l2"} or data.holdout
    return training.learning_rate is not None or not changed


def batch_size(training: TrainingOptions, rows: int) -> int:
    """The rows in one update. Refuses a job that is past the limits."""
    batch = min(rows, training.batch or (rows if rows <= FULL_BATCH else BATCH))
    if batch * sum(training.hidden) > limits.BATCH_VALUES:
        raise AnimateError(
            f"{batch:,} rows at once through {sum(training.hidden):,} units is past the limit. "
            f"Use --batch {limits.BATCH_VALUES // sum(training.hidden)} or less."
        )
    each = batch * parameter_count(training.hidden)
    if training.iterations * each > limits.TRAINING_WORK:
        raise AnimateError(
            f"This training is past the limit of work. Use --iterations "
            f"{int(limits.TRAINING_WORK // each)} or less, or lower --batch or --hidden."
        )
    return batch


def schedule(recording: RecordingOptions, training: TrainingOptions) -> list[int]:
    """Evenly spaced iterations for the snapshots. Refuses more of them than a run may hold."""
    last, room = training.iterations, capacity(training.hidden[-1])
    if recording.snapshots or recording.pace == "change":
        count = min(last + 1, recording.snapshots or SNAPSHOTS)
        iterations = np.linspace(0, last, count).round().astype(int).tolist()
        fix = f"--snapshots {room} or less"
    else:
        every = recording.every or EVERY
        while not recording.every and last > every * (room - 1):
            every *= 10
        iterations = [*range(0, last, every), last]
        fix = f"--every {-(-last // (room - 1))} or more"
    if len(iterations) > room:
        raise AnimateError(
            f"That makes {len(iterations):,} snapshots, and the limit for "
            f"{training.hidden[-1]} units is {room:,}. Use {fix}."
        )
    return iterations


def steady_rate(optimizer: str, network: Network, x: Floats, batch: int) -> float:
    """A starting rate that converges, for standardised data."""
    if optimizer in ("sgd", "momentum"):
        # Plain descent is stable below 2 / curvature. The curvature grows as the fit sharpens.
        rate = min(1, batch / min(len(x), 16)) / (_curvature(network, x) + 4 * len(x))
    else:
        # These move every weight by about the rate, and a wide layer adds all those moves up.
        inner = max((len(weights) for weights, _ in network.layers[1:-1]), default=0)
        rate = (0.05 if optimizer == "adam" else 0.01) / max(1, inner / 8)
    return float(f"{rate:.2g}")


def _curvature(network: Network, x: Floats) -> float:
    """The loss's largest second derivative, by power iteration on a sample of the rows."""
    sample = x[:: -(-len(x) // BATCH)]
    start, prediction = network.parameters.copy(), network.forward(sample)
    direction, size = np.ones_like(start), np.sqrt(len(start))
    for _ in range(12):
        network.parameters[:] = start + 1e-6 * direction / size
        direction = network.backward(network.forward(sample) - prediction) / 1e-6
        size = np.linalg.norm(direction)
    network.parameters[:] = start
    return float(size) * len(x) / len(sample)
