"""Telling from a recording what the model's outputs are."""

from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.activations import sigmoid
from animate.model.run import Run
from animate.model.scores import Track
from animate.model.tasks import Classification
from animate.recording import losses
from animate.recording.last_layer import SQUASHING
from animate.recording.looks import Look
from animate.recording.observer import Observer
from animate.recording.readings import Reading, mismatch

_WEIGHED = 12  # about this many states are looked through
_TRAINED = 30  # updates after which a model's outputs are taken to say something of its loss
# The least, the even chance, and the most that one such output can be.
_BOUNDS = {"probabilities": (0, 0.5, 1), "log-probabilities": (-np.inf, np.log(0.5), 0)}


class Undecided(AnimateError):
    """The recording does not yet show enough. More training may change that."""


def reading_of(
    observer: Observer, looks: Sequence[Look], own: Track | None, asked: str | None
) -> Reading:
    """The one that the user `asked` for, or else the likeliest. `own` is the user's loss."""
    readings = dict(observer.readings)
    if asked in readings:
        return readings[asked]
    if asked is not None:
        raise AnimateError(
            f"recorder.outputs cannot be {asked!r:.40} for this model and data. "
            f"Set it to {' or '.join(map(repr, readings))}."
        )
    if labels := readings.pop("labels", None):
        if np.isin(observer.outputs(looks[-1]), labels.data.classes or ()).all():
            return labels
        if not readings:
            raise mismatch(1, labels.data)
    return _likeliest(readings, observer, looks, own)


def _likeliest(
    readings: dict[str, Reading], observer: Observer, looks: Sequence[Look], own: Track | None
) -> Reading:
    """By the model's layers, by the user's loss, by the outputs' range, or by their fit."""
    if len(readings) == 1:
        return next(iter(readings.values()))
    some = [*looks[: -1 : max(1, len(looks) // _WEIGHED)], looks[-1]]
    seen = np.array([observer.outputs(look) for look in some])
    low, high, ending = seen.min(), seen.max(), observer.ending(looks[-1])
    if ending in SQUASHING:
        return readings["probabilities"]
    if seen.shape[2] > 1:  # log-probabilities are then logits too
        chances = ending is None and low >= 0 and high <= 1.001
        return readings["probabilities" if chances else "logits"]

    def explains_loss(name: str) -> bool:
        sums = np.array([observer.score(look, readings[name]).loss for look in some])
        iterations = np.array([look.iteration for look in some])
        return losses.identify(own, iterations, sums, len(readings[name].data.y)) is not None

    if own and explains_loss("logits"):
        return readings["logits"]
    for name, (least, even, most) in _BOUNDS.items():
        if ending is None and least <= low and high <= most:
            if low < even < high or explains_loss(name):
                return readings[name]
            if "values" in readings and explains_loss("values"):
                return readings["values"]
            raise _ask(name, "logits")
    marked = observer.probes.marked
    outputs = seen[-1, observer.probes.size :, 0][: len(marked)]
    if "values" not in readings:
        # Least squares on 0 and 1 gives probabilities that stray a little past their bounds.
        y = readings["logits"].data.y[marked]
        fitted = np.mean((outputs - y) ** 2) < 0.9 * np.mean((sigmoid(outputs) - y) ** 2)
        return readings["probabilities" if fitted and looks[-1].iteration >= _TRAINED else "logits"]
    if own and explains_loss("values"):
        return readings["values"]
    return readings[_by_fit(readings, outputs, readings["values"].data.y[marked], looks[-1])]


def _by_fit(readings: dict[str, Reading], outputs: Floats, y: Floats, last: Look) -> str:
    """One unbounded output, and two numbers in y: was it trained to equal them, or as a logit?"""
    data = readings["logits"].data
    first, second = data.classes or ()
    if len(data.inputs) == 1 and (first, second) not in ((0, 1), (-1, 1)):
        return "values"
    as_value = np.mean((outputs - y) ** 2)
    as_logit = np.mean((first + (second - first) * sigmoid(outputs) - y) ** 2)
    if as_value < 0.9 * as_logit and last.iteration:
        return "values"
    if as_value < as_logit and last.iteration >= _TRAINED:
        raise _ask("logits", "values")
    return "logits"


def check_order(run: Run) -> None:
    """Refuse a classifier that has plainly learned its named classes in another order."""
    named = run.classes is not None and any(isinstance(label, str) for label in run.classes)
    if not named or run.shown[-1] < _TRAINED or run.scores.loss[-1] <= run.scores.loss[0]:
        return
    assert isinstance(run.task, Classification) and run.classes
    counts = np.zeros((len(run.classes), len(run.classes)))  # predicted, then true
    decided = run.task.decide(run.state().points)
    np.add.at(counts, (decided.astype(int), run.y[run.marked].astype(int)), 1)
    order = counts.argmax(axis=1)
    gain = (counts.max(axis=1).sum() - counts.trace()) / counts.sum()
    if len(set(order)) == len(order) and gain > 0.2:
        raise Undecided(
            f"The model's outputs were taken to stand for {list(run.classes)}, but it has learned "
            f"another order. Give the Recorder classes={[run.classes[at] for at in order]}."
        )


def _ask(one: str, other: str) -> Undecided:
    return Undecided(
        f"The model's outputs could be {one} or {other}. Give the Recorder outputs={one!r} or "
        f"outputs={other!r}. To keep this recording, set recorder.outputs and read its run again."
    )
