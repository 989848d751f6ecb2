"""How much work a training is. Too much is refused before any of it is done."""

from animate import limits
from animate.errors import AnimateError
from animate.model.history import Architecture


def check_updates(architecture: Architecture, batch: int, iterations: int) -> None:
    units = _units(architecture)
    if batch * units > limits.BATCH_VALUES:
        raise AnimateError(
            f"{batch:,} rows at once through {units:,} units is past the limit. "
            f"Use --batch {limits.BATCH_VALUES // units} or less."
        )
    each = batch * architecture.count
    if iterations * each > limits.TRAINING_WORK:
        raise AnimateError(
            f"This training is past the limit of work. Use --iterations "
            f"{int(limits.TRAINING_WORK // each)} or less, or lower --batch or --hidden."
        )


def most_scored(architecture: Architecture, rows: int) -> int:
    """How many states may be shown, given that each is scored on all the rows."""
    return int(limits.SCORING_WORK // (rows * _pass(architecture)))


def seconds(architecture: Architecture, updates: int, batch: int, scored: int) -> float:
    """A rough guess at the time, the same on every machine. `scored` is states × rows."""
    forward = 10e-9 * _pass(architecture)
    overhead = 25e-6 * len(architecture.activations) + 10e-9 * architecture.count
    return updates * (overhead + 2 * batch * forward) + scored * forward


def _pass(architecture: Architecture) -> float:
    """The work of one row's forward pass, in units: 100 parameters take as long as one of those."""
    return _units(architecture) + architecture.count / 100


def _units(architecture: Architecture) -> int:
    return sum(architecture.sizes[1:-1]) or architecture.sizes[-1]
