"""The last hidden layer, whose units are weighted and added to make the outputs."""

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.kinds import Unit
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.facts import hidden_units, largest_first, settled

BOUNDED = ("sigmoid", "tanh", "sine", "gaussian")  # their outputs stay between −1 and 1


def telling(run: Run) -> State:
    """The state that scales and orders should serve: the trained one, unless that blew up."""
    return run.state(settled(run)[-1])


def last_weights(state: State) -> tuple[Floats, Floats]:
    """The weights (H, K) and the bias (K,) that give the raw outputs, in the data's units."""
    if state.network is not None:
        return state.network.layers[-1].weights, state.network.layers[-1].biases
    assert state.units is not None
    return state.units.weights, state.units.bias


def typical(state: State) -> Floats:
    """The last hidden layer (places, H) at the marked rows, or with no rows all over the plane."""
    if state.hidden is not None:
        return state.hidden
    assert state.units is not None
    return state.units.activations.reshape(len(state.units.weights), -1).T


def heft(weights: Floats) -> Floats:
    """How much each unit's weights (H, K) count. What all classes get alike changes nothing."""
    return np.abs(weights[:, 0]) if weights.shape[1] == 1 else np.ptp(weights, axis=1)


def favourites(weights: Floats) -> tuple[list[int], list[int]]:
    """The class that each unit's weights (H, K) favour most, and least. For a number: high is 1."""
    if weights.shape[1] == 1:
        weights = np.column_stack([np.zeros(len(weights)), weights])
    return weights.argmax(axis=1).tolist(), weights.argmin(axis=1).tolist()


def ranked(run: Run) -> list[Ints]:
    """The inputs, and each hidden layer's units: first those that pass on most."""
    trained = telling(run).trained
    assert trained and run.scaling
    x = run.data.x[run.marked] if len(run.marked) else run.probes.grid(run.data)
    given = trained.forward(run.scaling.x(x)).inputs
    return [
        np.argsort(-np.linalg.norm(layer.weights, axis=1) * signal.std(axis=0), kind="stable")
        for layer, signal in zip(trained.layers, given)
    ]


class Hidden:
    """`order` starts with the units that shape the outputs most. A flat one only shifts them."""

    def __init__(self, run: Run, scene: str) -> None:
        state = telling(run)
        hidden_units(run, scene, state.iteration)
        weights, _ = last_weights(state)
        self.count = len(weights)
        self.order = largest_first(typical(state).T, heft(weights))
        self.layer = len(run.about.hidden or (self.count,))
        self.activation = run.about.activation
        self.direct = False  # whether each unit is known to act on the inputs themselves
        if run.history:
            self.layer = len(run.history.architecture.sizes) - 2
            self.activation = run.history.architecture.activations[-2]
            self.direct = self.layer == 1
        self.largest = float(np.abs(weights).max()) or 1.0

    def key(self, unit: int) -> Unit:
        return Unit(self.layer, unit)
