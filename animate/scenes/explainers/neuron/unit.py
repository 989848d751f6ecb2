"""The one unit that is shown, as v × f(w · u + b) + c, with the values that training gave it.

u is the input measured from a pivot in the middle of the data, so that a change of w steepens the
curve where it stands. With more than two inputs, u is the unit's own mix of them.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.kinds import Unit
from animate.model.activations import FUNCTIONS
from animate.model.network import Network
from animate.model.run import Run
from animate.scenes.explainers.notation import date_text
from animate.scenes.facts import check_parameters
from animate.scenes.planes.frames import input_axes
from animate.scenes.planes.rows import Rows
from animate.style.look import Look

Knobs = dict[str, float]  # "w" (or "w₁" and "w₂"), "b", and "v" where there is an output weight


class OneUnit:
    def __init__(self, run: Run, look: Look) -> None:
        scaling = check_parameters(run, "neuron").scaling
        self.iteration = int(run.shown[-1 if run.diverged is None else 0])
        state, self.rows = run.state(self.iteration), Rows(run)
        network, trained, scaled = state.network, state.trained, scaling.x(self.rows.x)
        assert network and trained
        first, self.hidden = network.layers[0], len(network.layers) - 1
        number = _most_telling(trained, scaled)
        self.key, self.count = Unit(1, number), len(first.biases)
        self.activation = first.activation
        if self.hidden == 0 and len(run.classes or ()) == 2:
            self.activation = "sigmoid"

        # Its output is in the units of y, or is the probability itself.
        self.predicts = self.hidden == 0 and run.task.outputs == 1
        if self.hidden == 1 and run.classes is None:
            self.predicts = network.layers[-1].activation == "linear"

        self.pivots: list[tuple[float, str]] = []  # each as a number, and as it is written
        self._logged = scaling.logged
        self.mixed = len(run.data.inputs) > 2
        if self.mixed:
            weights = trained.layers[0].weights[:, number]
            size = float(np.linalg.norm(weights))
            self.positions = (scaled @ weights / (size or 1))[:, None]
            around = Axis.around(self.positions)
            self.axes = [Axis(*look.xlim) if look.xlim else around]
            self.trained: Knobs = {"w": size, "b": float(trained.layers[0].biases[number])}
        else:
            self.axes = list(input_axes(run, look).values())
            if len(self.axes) == 1 and not look.xlim:
                self.axes = [_with_room_around_zero(self.axes[0])]
            self.pivots = [_pivot(axis) for axis in self.axes]
            self.positions = self.rows.x
            weights = first.weights[:, number]
            pivots = self._warped(np.array([[at for at, _ in self.pivots]]))[0]
            self.trained = dict(zip(["w"] if len(weights) == 1 else ["w₁", "w₂"], weights.tolist()))
            self.trained["b"] = float(first.biases[number] + weights @ pivots)
        dated = any(variable.dates for variable in run.data.inputs)
        self.pivoted = dated or any(at for at, _ in self.pivots)  # whether u differs from x
        self.weights = [name for name in self.trained if name != "b"]

        self.outgoing = len(network.layers[1].biases) if self.hidden else 0  # weights
        self.target = number  # the unit or the output that it counts towards most
        if self.hidden:
            onward = network.layers[1].weights[number]
            self.target = int(np.abs(onward).argmax())
            self.trained["v"] = float(onward[self.target])
        self.level: float | None = None  # c: what the rest of the network adds, on average
        if self.hidden and self.predicts:
            own = self.output(self.trained, self.positions)
            self.level = float(np.mean(self.rows.outputs(state)[:, 0] - own))

    def inputs(self, positions: Floats) -> Floats:
        """u (N, 1 or 2), at positions along the axes."""
        if self.mixed:
            return positions
        return self._warped(positions) - self._warped(np.array([[at for at, _ in self.pivots]]))

    def sum(self, knobs: Knobs, positions: Floats) -> Floats:
        return self.inputs(positions) @ [knobs[name] for name in self.weights] + knobs["b"]

    def output(self, knobs: Knobs, positions: Floats) -> Floats:
        value = FUNCTIONS[self.activation].value(self.sum(knobs, positions))
        return knobs.get("v", 1) * value + (self.level or 0)

    @property
    def corners_and_middle(self) -> Floats:
        """Of the view, as positions along the axes. The middle is where u is 0."""
        middle = [at for at, _ in self.pivots] or [0.0]
        return np.array([*product(*((axis.low, axis.high) for axis in self.axes)), middle])

    def _warped(self, positions: Floats) -> Floats:
        columns = (np.log10(x) if at in self._logged else x for at, x in enumerate(positions.T))
        return np.column_stack(list(columns))


def _most_telling(network: Network, x: Floats) -> int:
    """The first layer's unit that bends most among the data. One that is straight there is dull."""
    trace = network.forward(x)
    sums, outputs = (each[0] - each[0].mean(axis=0) for each in (trace.sums, trace.outputs))
    slopes = (sums * outputs).sum(axis=0) / np.maximum((sums**2).sum(axis=0), 1e-300)
    bends = (outputs - slopes * sums).std(axis=0) + 0.1 * outputs.std(axis=0)
    positive = (trace.sums[0] > 0).mean(axis=0)
    central = 0.03 + positive * (1 - positive)
    onward = np.abs(network.layers[1].weights).max(axis=1) if len(network.layers) > 1 else 1
    rising = 1 + (network.layers[0].weights[0] > 0)  # a positive weight is easier to read
    return int((bends * central * onward * rising).argmax())


def _with_room_around_zero(axis: Axis) -> Axis:
    """Where the data starts at about 0, that can be the pivot, and the formula needs no shift."""
    if axis.kind == "linear" and abs(axis.low) < 0.06 * axis.high:
        return replace(axis, low=-0.5 * axis.high)
    return axis


def _pivot(axis: Axis) -> tuple[float, str]:
    """0 if that is well inside the view, or else a round value near its middle."""
    if axis.kind == "linear" and 0.25 < axis.share(0) < 0.75:
        return 0, "0"
    ticks = axis.ticks(7) or axis.ticks(30)
    at, text = min(ticks, key=lambda tick: abs(axis.share(tick[0]) - 0.5))
    return at, date_text(at) if axis.kind == "dates" else text
