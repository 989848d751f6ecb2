"""What many scenes ask of a run."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats, Ints
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.model.run import Run
from animate.style.look import Look


def x_axis(run: Run) -> Axis:
    axis = Axis.around(run.grid, margin=0)
    return replace(axis, kind="dates") if run.settings.get("dates") else axis


def axis_labels(run: Run, look: Look) -> tuple[str, str]:
    x, y = (
        run.settings.get(f"{axis}label") or axis if given is None else given
        for axis, given in (("x", look.xlabel), ("y", look.ylabel))
    )
    return x, y


def settled(run: Run, values: NDArray[Any]) -> NDArray[Any]:
    """The rows that limits should serve: the trained network's, not a wild start's or end's."""
    if run.diverged is not None:
        return values[:1]
    return values[run.iterations >= run.iterations[-1] / 4]


def hidden_units(run: Run, scene: str) -> tuple[Floats, Floats, Floats]:
    """The run's (activations, weights, bias), which the scene cannot do without."""
    if run.activations is None or run.weights is None or run.bias is None:
        raise AnimateError(
            f"The {scene} scene needs hidden units that sum to the prediction, and this run has "
            "none. End the model with a linear layer, or give the Recorder units=f, where f(x) "
            "returns (activations (N, H), weights (H,), bias). "
            "The fit and loss scenes work as it is."
        )
    return run.activations, run.weights, run.bias


def check_parameters(run: Run, scene: str) -> None:
    if run.parameters is None:
        why = (
            "this network has too many to keep. Use fewer units or fewer snapshots"
            if "hidden" in run.settings
            else "a recording of another model keeps only its curves. Use fit, loss or units"
        )
        raise AnimateError(f"The {scene} scene needs the built-in network's weights, and {why}.")


def largest_first(activations: Floats, weights: Floats) -> Ints:
    """Units in order of how much they shape the curve. One that is flat only shifts it."""
    return np.argsort(-np.abs(weights) * activations.std(axis=1), kind="stable")
