"""What many scenes ask of a run."""

import functools
from dataclasses import replace
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats, Ints
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.model.history import History
from animate.model.run import Run
from animate.model.state import Units
from animate.scenes.base import sparse
from animate.style.look import Look

Course = Literal["falls", "rises", "flat", "rebounds", "overfits", "diverges"]


def is_curve(run: Run) -> bool:
    return len(run.data.inputs) == 1 and run.classes is None


def among_the_data(run: Run) -> NDArray[np.bool_]:
    """Which of the grid's places lie between the first training point and the last."""
    return (run.grid >= run.x.min(initial=np.inf)) & (run.grid <= run.x.max(initial=-np.inf))


def bends(run: Run, step: int | None = None) -> tuple[Floats, Floats]:
    """A first-layer unit computes f(w·x + b): it bends at x = −b/w, and |w| is how sharply."""
    (weights,), biases = run.layers(step)[0]
    places = -biases / np.where(weights == 0, 1e-200, weights)
    if run.data.inputs[0].scale == "log":
        places = 10 ** places.clip(-300, 300)
    return places, np.abs(weights)


def x_axis(run: Run, look: Look | None = None) -> Axis:
    """Of a run with one input."""
    variable = run.data.inputs[0]
    low, high = look.xlim if look and look.xlim else (float(run.grid[0]), float(run.grid[-1]))
    return Axis(low, high, "dates" if variable.dates else variable.scale)


def axis_labels(run: Run, look: Look) -> tuple[str, str]:
    """The first input's name and the output's, unless the author has others."""
    x, y = look.called(run.data.inputs[0].name or "x"), look.called(run.data.output.name or "y")
    return x if look.xlabel is None else look.xlabel, y if look.ylabel is None else look.ylabel


def settled(run: Run) -> list[int]:
    """A few iterations for limits to serve: the trained network's, not a wild start's or end's."""
    if run.diverged is not None:
        return [int(run.shown[0])]
    late = run.shown[run.shown >= run.shown[-1] / 4]
    return late[sparse(len(late), 8)].tolist()


def course(run: Run) -> Course:
    """What the loss did. A noisy one is judged by the medians of twenty stretches."""
    if run.diverged is not None:
        return "diverges"
    training, held_out, _ = run.loss_tracks
    first, lowest, last = _outline(training.values)
    if last > first + 0.1 * abs(first):
        return "rises"
    if last >= first - 0.1 * abs(first):
        return "flat"
    if last > lowest + 0.25 * (first - lowest) or 0 < 3 * lowest < last:
        return "rebounds"
    if held_out:
        _, lowest, last = _outline(held_out.values)
        if last > lowest + 0.2 * abs(lowest):
            return "overfits"
    return "falls"


def _outline(values: Floats) -> tuple[float, float, float]:
    known = values[np.isfinite(values)]
    # Stretches grow longer as they go, since a loss changes fastest at the start.
    cuts = np.unique(np.geomspace(1, len(known), 21).round().astype(int))[:-1]
    middles = [float(np.sort(part)[len(part) // 2]) for part in np.split(known, cuts)]
    return middles[0], min(middles), middles[-1]


def hidden_units(run: Run, scene: str, step: int | None = None) -> Units:
    """The last hidden layer, which the scene cannot do without."""
    units = run.state(step).units
    if units is None and run.about.hidden == ():
        raise AnimateError(
            f"The {scene} scene needs hidden units, and this model has none. "
            "Give --hidden 1 or more, or use the fit, loss and landscape scenes."
        )
    if units is None:
        raise AnimateError(
            f"The {scene} scene needs hidden units that sum to the prediction, and this run has "
            "none. End the model with a linear layer, or give the Recorder units=f, where f(x) "
            "returns (activations (N, H), weights (H,), bias). "
            "The fit and loss scenes work as it is."
        )
    return units


def check_parameters(run: Run, scene: str) -> History:
    """The weights, which the scene cannot do without."""
    if run.history is None:
        why = "this network has too many to keep. Use fewer units or fewer snapshots"
        if run.about.model is not None:
            why = (
                "they are kept only for a plain stack of dense layers, up to a limit of size. "
                "Use the fit and loss scenes"
            )
        raise AnimateError(f"The {scene} scene needs the network's weights, and {why}.")
    return run.history


def largest_first(activations: Floats, weights: Floats) -> Ints:
    """Units in order of how much they shape the curve. One that is flat only shifts it."""
    return np.argsort(-np.abs(weights) * activations.std(axis=1), kind="stable")


def within_limits(run: Run, look: Look) -> Run:
    """The run with its grid or plane over the stretch that --xlim and --ylim ask for.

    A model whose weights are not known can be drawn only where it was sampled.
    """
    axes = list(run.probes.axes)
    ends = (look.xlim, look.ylim)[: len(axes)]
    for at, (variable, limit) in enumerate(zip(run.data.inputs, ends)):
        if limit and variable.scale == "log" and limit[0] <= 0:
            raise AnimateError(
                f"{variable.name} is on a log axis, which cannot reach {limit[0]:g}. "
                f"Give --{'xy'[at]}lim two numbers above 0, or train with --xscale linear."
            )
        if limit:
            even = np.geomspace if variable.scale == "log" else np.linspace
            axes[at] = even(*limit, len(axes[at]), dtype=np.float64)
    if not any(ends) or run.history is None or run.bands is not None:
        return run
    if len(axes) == 1:  # the old grid holds the data points at which the curve turns sharply
        axes[0] = np.union1d(axes[0], run.grid[(run.grid > axes[0][0]) & (run.grid < axes[0][-1])])
    truth = run.truth
    for new, old, along in zip(axes, run.probes.axes, (-1, 0)):
        if truth is not None:  # it is known only over the old stretch
            resample = functools.partial(np.interp, new, old, left=np.nan, right=np.nan)
            truth = np.apply_along_axis(resample, along, truth)
    return replace(run, probes=replace(run.probes, axes=tuple(axes)), truth=truth)
