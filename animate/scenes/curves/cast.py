"""Which hidden units a picture shows, and how it singles out the largest."""

from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.kinds import Unit
from animate.model.run import Run
from animate.scenes import tiles
from animate.scenes.facts import hidden_units, largest_first, settled
from animate.style.look import Look
from animate.style.numbers import figure

LETTERS = "ABCD"  # the largest units wear a letter and a colour, on their tile and on their curve


class Terms(NamedTuple):
    """The units shown, at one iteration."""

    outputs: Floats  # (H, G)
    weights: Floats  # (H,)
    bias: float

    @property
    def weighted(self) -> Floats:
        return self.weights[:, None] * self.outputs


class Cast:
    """Each unit keeps its place from the first frame to the last."""

    def __init__(self, run: Run, look: Look, scene: str) -> None:
        self._run, self._scene = run, scene
        steps = settled(run)
        activations, weights, _ = hidden_units(run, scene, steps[-1])
        self.count = len(weights)
        self.order = largest_first(activations, weights[:, 0])[: tiles.MOST]
        self.deep = len(run.about.hidden or ()) > 1
        layer = len(run.about.hidden or ()) or 1
        self.keys = [Unit(layer, number) for number in self.order.tolist()]
        # The first accent is the held-out points', where there are any.
        first = 0 if run.holdout_x is None else 1
        letters = LETTERS[: min(self.count, len(LETTERS) - first)]
        self.letters = [look.called(letter) for letter in letters]
        self.inks = [
            look.ink(look.colours.accent(first + at), letter) for at, letter in enumerate(letters)
        ]

        self.samples = late = [self.at(step) for step in steps]
        start = self.at(int(run.shown[0]))
        self.heaviest = max(float(np.abs(each.weights).max()) for each in late) or 1
        self.outputs = _serving([each.outputs for each in late], start.outputs)
        weighted = _serving([np.zeros(1), *(each.weighted for each in late)], start.weighted)
        # The bias is a term like the others, and is drawn with them unless it would dwarf them.
        reach = 0.5 * (weighted.high - weighted.low)
        biases = [each.bias for each in late]
        near = [each for each in biases if weighted.low - reach < each < weighted.high + reach]
        self.weighted = Axis.around([weighted.low, weighted.high, *near], margin=0.05)
        self._bias_name, self._bias_in_view = look.say("bias"), len(near) == len(biases)

    def bias_name(self, bias: float) -> str:
        """A bias whose line lies off the plot is given as a number."""
        if self._bias_in_view:
            return self._bias_name
        return f"{self._bias_name} {figure(bias, 3)}"

    def bias_names(self) -> list[str]:
        """To keep room for."""
        return [self.bias_name(each.bias) for each in self.samples]

    def at(self, step: int) -> Terms:
        activations, weights, bias = hidden_units(self._run, self._scene, step)
        return Terms(activations[self.order], weights[self.order, 0], float(bias[0]))


def _serving(trained: list[Floats], start: Floats) -> Axis:
    """An axis for the trained curves, and for the untrained ones unless they would dwarf those."""
    own, both = Axis.around(*trained, margin=0), Axis.around(*trained, start, margin=0)
    return both if both.high - both.low < 2 * (own.high - own.low) else own
