"""The defaults that depend on what else was asked for."""

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.data.options import DataOptions
from animate.errors import AnimateError
from animate.model.history import Architecture, flatten
from animate.recording.journal import capacity
from animate.recording.options import EVERY, RecordingOptions
from animate.recording.schedule import ByChange, Every, Schedule, looks
from animate.training.options import TrainingOptions

CLASSIC_RATE = 0.002
FULL_BATCH = 1000  # up to this many rows, every update sees them all
BATCH = 512


def is_classic(synthetic: bool, data: DataOptions, training: TrainingOptions) -> bool:
    """Whether to train as the tutorial does: raw x, N(0, 1) weights, plain descent, a fixed rate.

    Its rate is at the edge of stability, so any change to the problem needs a rate of its own.
    """
    if not synthetic or not data.is_classic:
        return False
    if training.optimizer not in (None, "sgd"):
        return False
    changed = set(training.changed()) & {"hidden", "activation", "batch", "l2"} or data.holdout
    return training.learning_rate is not None or not changed


def batch_size(training: TrainingOptions, architecture: Architecture, rows: int) -> int:
    """The rows in one update. Refuses a job that is past the limits."""
    batch = min(rows, training.batch or (rows if rows <= FULL_BATCH else BATCH))
    if batch * sum(training.hidden) > limits.BATCH_VALUES:
        raise AnimateError(
            f"{batch:,} rows at once through {sum(training.hidden):,} units is past the limit. "
            f"Use --batch {limits.BATCH_VALUES // sum(training.hidden)} or less."
        )
    each = batch * architecture.count
    if training.iterations * each > limits.TRAINING_WORK:
        raise AnimateError(
            f"This training is past the limit of work. Use --iterations "
            f"{int(limits.TRAINING_WORK // each)} or less, or lower --batch or --hidden."
        )
    return batch


def schedule(recording: RecordingOptions, training: TrainingOptions) -> Schedule:
    """Refuses more snapshots than a run may hold, and a still of an iteration that never comes."""
    last, room = training.iterations, capacity(training.hidden[-1])
    if max(recording.at or [0]) > last:
        raise AnimateError(
            f"--at {max(recording.at or [0])} is past the end of {last:,} iterations. "
            "Lower it, or raise --iterations."
        )
    chosen = recording.schedule(last)
    if chosen is None:
        every = EVERY
        while last > every * (room - 1):
            every *= 10
        return Every(every)
    if isinstance(chosen, Every):
        count, fix = -(-last // chosen.step) + 1, f"--every {-(-last // (room - 1))} or more"
    else:
        count, fix = min(last + 1, recording.snapshots or 2), f"--snapshots {room} or less"
    if count > room:
        raise AnimateError(
            f"That makes {count:,} snapshots, and the limit for "
            f"{training.hidden[-1]} units is {room:,}. Use {fix}."
        )
    return chosen


def candidates(last: int, parameters: int) -> list[int]:
    """The iterations among which moments of change are looked for: as many as there is room for."""
    room = max(limits.PARAMETER_VALUES // parameters // 2, 100)
    density = ByChange.density
    while density > 1 and len(looks(ByChange(2, density), last)) > room:
        density //= 2
    return looks(ByChange(2, density), last)


def steady_rate(
    optimizer: str, architecture: Architecture, start: Floats, x: Floats, batch: int
) -> float:
    """A starting rate that converges, for standardised data."""
    if optimizer in ("sgd", "momentum"):
        # Plain descent is stable below 2 / curvature. The curvature grows as the fit sharpens.
        rate = min(1, batch / min(len(x), 16)) / (_curvature(architecture, start, x) + 4 * len(x))
    else:
        # These move every weight by about the rate, and a wide layer adds all those moves up.
        inner = max(architecture.sizes[1:-2], default=0)
        rate = (0.05 if optimizer == "adam" else 0.01) / max(1, inner / 8)
    return float(f"{rate:.2g}")


def _curvature(architecture: Architecture, start: Floats, x: Floats) -> float:
    """The loss's largest second derivative, by power iteration on a sample of the rows."""
    sample = x[:: -(-len(x) // BATCH)]
    prediction = architecture.network(start).forward(sample).prediction
    direction, size = np.ones_like(start), np.sqrt(len(start))
    for _ in range(12):
        network = architecture.network(start + 1e-6 * direction / size)
        trace = network.forward(sample)
        _, gradients = network.backward(trace, 2 * (trace.prediction - prediction))
        direction = flatten(gradients) / 1e-6
        size = np.linalg.norm(direction)
    return float(size) * len(x) / len(sample)
