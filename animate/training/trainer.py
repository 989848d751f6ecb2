"""The training loop of the built-in network."""

import math
from collections.abc import Iterator
from itertools import repeat
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.model.activations import FUNCTIONS
from animate.model.data import Data
from animate.model.history import Architecture, flatten
from animate.model.network import Network, Trace
from animate.training import decay, tether
from animate.training.optimizers import OPTIMIZERS
from animate.training.rates import Brake
from animate.training.recipe import FULL_BATCH, Recipe

_BLOWN_UP = 1e6  # a loss this many times the starting one is not coming back


class Step(NamedTuple):
    loss: float  # in the data's units. Of a large table, a batch's estimate
    parameters: Floats  # changed in place by the next update
    l2: float


def descend(data: Data, recipe: Recipe) -> Iterator[Step]:
    """Yield iteration 0, 1, 2…, and end early if the loss blows up."""
    task, x, y = data.task, recipe.scaling.x(data.x), recipe.scaling.y(data.y)
    parameters = recipe.start.copy()
    network = recipe.architecture.network(parameters)  # its layers are views of the parameters
    optimizer, brake = OPTIMIZERS[recipe.optimizer](), Brake()

    evidence = None
    if recipe.tether:
        l2 = recipe.tether.output
        strengths, rests = tether.pulls(recipe.tether, recipe.architecture, recipe.start)
    elif recipe.l2 is None:
        l2, evidence = decay.FIRST, decay.Evidence(task, recipe.architecture, x, y)
    else:
        l2 = recipe.l2
    revise_every = min(max(recipe.iterations // 30, 10), 500)
    by_weight = 2 * _are_weights(recipe.architecture)  # the slope of Σ weights² is 2 × each

    stands_for = len(x) / recipe.batch  # a batch stands for all the rows
    ceiling = math.inf
    for iteration, (batch_x, batch_y) in enumerate(_batches(x, y, recipe)):
        trace = network.forward(batch_x)
        if recipe.batch < len(x) <= FULL_BATCH:
            loss = task.loss(network.forward(x).prediction, y)
        else:
            loss = stands_for * task.loss(trace.prediction, batch_y)
        if iteration == 0:
            ceiling = _BLOWN_UP * (loss + len(x))
        if not loss < ceiling:
            return
        yield Step(loss * recipe.scaling.y_spread**2, parameters, l2)
        if iteration == recipe.iterations:
            return

        trace, gradients = network.backward(trace, task.slope(trace.prediction, batch_y))
        if recipe.gradient == "shared-bias":
            gradients[0].biases[:] = _shared_bias(network, trace)
        gradient = stands_for * flatten(gradients)
        done = iteration / recipe.iterations
        if evidence and iteration % revise_every == 0:
            l2 = evidence.revise(network, l2)
        if recipe.tether:
            gradient += 2 * strengths * (parameters - rests)
        elif l2:
            share = evidence.share(done) if evidence else 1
            gradient += share * l2 * by_weight * parameters
        rate = recipe.rate.at(done)
        if recipe.rate.braked:
            rate = brake.allow(rate, loss)
        parameters -= rate * optimizer(gradient)


def _batches(x: Floats, y: Floats, recipe: Recipe) -> Iterator[tuple[Floats, Floats]]:
    """Without end. Each pass over the rows is in a new order."""
    if recipe.batch == len(x):
        yield from repeat((x, y))
    random = np.random.default_rng([recipe.seed, 2])
    while True:
        order = random.permutation(len(x))
        for start in range(0, len(x) - recipe.batch + 1, recipe.batch):
            rows = order[start : start + recipe.batch]
            yield x[rows], y[rows]


def _are_weights(architecture: Architecture) -> Floats:
    """1 for each parameter that is a weight, and 0 for each bias."""
    marks = np.zeros(architecture.count)
    for layer in architecture.network(marks).layers:
        layer.weights[:] = 1
    return marks


def _shared_bias(network: Network, trace: Trace) -> Floats:
    """The tutorial's rule for the hidden biases, which is not a gradient.

    The slopes of all units are pooled, where each bias should feel only its own unit's.
    """
    hidden, output = network.layers
    slopes = FUNCTIONS[hidden.activation].slope(trace.sums[0], trace.outputs[0])
    pooled: float = trace.blames[1][:, 0].dot(slopes).sum()
    return output.weights[:, 0] * pooled
