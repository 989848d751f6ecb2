"""One data point's way through a network, forward and back, and one trial step for that point."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from animate.arrays import Floats
from animate.marks.kinds import Unit, Weight
from animate.model.activations import FUNCTIONS
from animate.model.network import Layer, Network
from animate.model.run import Run
from animate.model.tasks import Regression, Task
from animate.scenes.base import sparse

_CANDIDATES = 16  # points that are tried at one iteration
_TRIED = 8  # iterations
_VISIBLE = 0.02  # a change of a weight that shows in two decimals
_HOPELESS = 1e-4  # the probability of the right class
_EARLY = 0.15  # it is early while the loss has this share of its fall to come


class Pass:
    """What happens at each unit for one point, x (D,), whose target is y."""

    def __init__(self, network: Network, task: Task, x: Floats, y: float) -> None:
        self.network, self.task, self.x, self.y = network, task, x, y
        forward, target = network.forward(x[None]), np.array([y])
        slope = task.slope(forward.prediction, target)
        self.trace, self.gradients = network.backward(forward, slope)
        self.loss = task.loss(forward.prediction, target)
        # ŷ, or a probability, for each output. Of two classes it is the second that has one.
        self.readings: Floats = task.read(forward.prediction).ravel()[-task.outputs :]

    @property
    def can_be_written(self) -> bool:
        """Whether there is a loss to lower, and the scores are small enough to take exp of."""
        if not isinstance(self.task, Regression) and np.abs(self.trace.prediction).max() > 500:
            return False
        return self.loss > 1e-20 and bool(self.gradients[0].weights.any())

    def values(self, layer: int) -> Floats:
        if layer == len(self.network.layers):
            return self.readings
        return self.trace.inputs[layer][0]

    def sum(self, unit: Unit) -> float:
        return float(self.trace.sums[unit.layer - 1][0, unit.number])

    def blames(self, layer: int) -> Floats:
        return self.trace.blames[layer - 1][0]

    def layer(self, number: int) -> Layer:
        return self.network.layers[number - 1]

    def slope(self, unit: Unit) -> float:
        """Of the unit's activation function, at its sum."""
        function, depth = FUNCTIONS[self.layer(unit.layer).activation], unit.layer - 1
        slopes = function.slope(self.trace.sums[depth], self.trace.outputs[depth])
        return float(slopes[0, unit.number])

    def weight(self, weight: Weight) -> float:
        source, target = weight
        return float(self.layer(target.layer).weights[source.number, target.number])

    def gradient(self, weight: Weight) -> float:
        source, target = weight
        return float(self.gradients[source.layer].weights[source.number, target.number])

    def stepped(self, rate: float) -> Network:
        layers = [
            Layer(weights - rate * slope.weights, biases - rate * slope.biases, activation)
            for (weights, biases, activation), slope in zip(self.network.layers, self.gradients)
        ]
        return Network(layers)


@dataclass(frozen=True, eq=False)
class Example:
    """A row of the data, in the units in which the network was trained."""

    iteration: int
    row: int
    before: Pass

    @cached_property
    def weight(self) -> Weight:
        """The first layer's weight that matters most, for which the chain rule is written out."""
        sizes = np.abs(self.before.gradients[0].weights)
        source, target = np.unravel_index(sizes.argmax(), sizes.shape)
        return Weight(Unit(0, int(source)), Unit(1, int(target)))

    @property
    def rate(self) -> float:
        return self._step[0]

    @property
    def after(self) -> Pass:
        return self._step[1]

    @property
    def shift(self) -> float:
        """How far the step moves the followed weight."""
        return abs(self.rate * self.before.gradient(self.weight))

    @cached_property
    def _step(self) -> tuple[float, Pass]:
        """The largest round rate that lowers the loss without going past the target."""
        before = self.before
        steepness = sum(float(np.sum(each**2)) for pair in before.gradients for each in pair)
        # Were the network linear, a step at this rate would halve the error.
        for rate in _round_rates(min(1, before.loss / steepness)):
            after = Pass(before.stepped(rate), before.task, before.x, before.y)
            errors = (after.readings[0] - before.y) * (before.readings[0] - before.y)
            overshot = isinstance(before.task, Regression) and errors < 0
            if after.loss < before.loss and not overshot:
                return rate, after
        return 0, before


def worth_following(run: Run) -> list[Example]:
    """Examples from early in training, in which the followed weight's step can be seen.

    Training may start with output weights near 0, and hardly any error then comes back through
    them. So later iterations are tried too, for as long as there is much left to learn.
    """
    to_go = run.scores.loss - run.scores.loss.min()
    early = run.shown[: max(1, int(np.argmax(to_go <= _EARLY * to_go[0])))]
    if run.diverged is not None:
        early = early[:1]
    found: list[Example] = []
    for iteration in early[sparse(len(early), _TRIED)].tolist():
        found += [each for each in _examples(run, iteration) if each.rate]
        if any(each.shift >= _VISIBLE for each in found):
            break
    enough = min(_VISIBLE, max((each.shift for each in found), default=0) / 2)
    return [each for each in found if each.shift >= enough][:_CANDIDATES]


def _examples(run: Run, iteration: int) -> list[Example]:
    """Some points that the network gets plainly wrong, but not its outliers."""
    state, scaling = run.state(iteration), run.scaling
    assert state.trained and scaling
    y = run.y[run.marked]
    errors = np.abs(run.task.slope(state.points, y)).sum(axis=1)
    if run.classes:  # a probability such as 1e-300 would make no sense to a reader
        errors[run.task.read(state.points)[np.arange(len(y)), y.astype(int)] < _HOPELESS] = 0
    order = np.argsort(-errors, kind="stable")
    order = order[np.isfinite(errors[order]) & (errors[order] > 0)]
    rows = run.marked[order[len(order) // 20 : max(len(order) // 4, 4)]]
    rows = rows[:: max(1, len(rows) // _CANDIDATES)][:_CANDIDATES]
    x, targets = scaling.x(run.data.x[rows]), scaling.y(run.y[rows])
    passes = (Pass(state.trained, run.task, *point) for point in zip(x, targets.tolist()))
    return [
        Example(iteration, row, each)
        for row, each in zip(rows.tolist(), passes)
        if each.can_be_written
    ]


def _round_rates(most: float) -> Iterator[float]:
    """Such as 0.05, 0.02, 0.01, 0.005, down to where a step is lost in rounding."""
    for power in count(math.floor(math.log10(most)), -1):
        if 10.0**power < most * 1e-12:
            return
        yield from (rate for each in "521" if (rate := float(f"{each}e{power}")) <= most)
