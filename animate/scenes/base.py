"""What every scene has."""

from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from animate.arrays import Floats, Ints
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text
from animate.marks.lettering import LABEL, Lettering
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.style.look import Look
from animate.style.numbers import figure

Part = TypeVar("Part", bound="Scene")


class Reading(NamedTuple):
    name: str
    value: str


class Scene:
    """One panel. It is made from a run, placed once, and then asked for any position in any order.

    The constructor refuses a run that it cannot show, and sets `title`, `alt` and `limits`. Runs
    side by side are given the same `limits` before they are placed.
    """

    title: str
    alt: str
    compact = False  # it reads well in a small panel
    beat: float = 1  # how many frames' time each position is shown for

    def __init__(self, run: Run, look: Look) -> None:
        self.run, self.look = run, look
        self.theme = look.colours
        self.colour = self.theme.fit  # of the network's curve
        self.labelled = True  # False in a panel too small for names on its curves
        self.letter = Lettering(self.theme)
        self.steps: Ints = run.iterations  # what is counted, at each position
        self.limits: dict[str, Axis] = {}

    def place(self, box: Box) -> list[Mark]:
        """Lay the scene out in a box, and return the marks that never move."""
        raise NotImplementedError

    def moving(self, position: int) -> list[Mark]:
        """The marks that are painted over those."""
        raise NotImplementedError

    def readings(self, position: int) -> list[Reading]:
        """What the counter says: where we are, and then the loss there."""
        name = "squared error" if self.run.settings.get("own_loss") else "loss"
        return [
            Reading(self.look.say("iteration"), f"{self.steps[position]:,}"),
            Reading(self.look.say(name), figure(self.run.fit_loss[position])),
        ]

    def curves(self) -> Floats:
        """A row for each position, whose changes show which positions are the telling ones."""
        return self.run.fit

    def adopt(self, part: Part) -> Part:
        """Hand this scene's limits and colour to a scene that is a part of it."""
        part.limits = {name: self.limits.get(name, axis) for name, axis in part.limits.items()}
        part.colour, part.labelled = self.colour, part.labelled and self.labelled
        return part

    def heading(self, text: str, box: Box) -> Text:
        return self.letter(text, box.left, box.top + ROW / 2, LABEL, room=box.width)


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


def sparse(count: int, most: int) -> Ints:
    """Up to `most` evenly spaced positions out of `count`, with both ends."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)
