"""The training loop of the built-in network."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from animate.arrays import Floats, Ints
from animate.data.holdout import hold_out
from animate.data.options import DataOptions
from animate.data.source import gather
from animate.model.about import About
from animate.model.activations import FUNCTIONS
from animate.model.history import Architecture, Scaling, flatten
from animate.model.probes import Probes
from animate.model.run import Run
from animate.model.scores import Track
from animate.progress import Report
from animate.recording.journal import Journal
from animate.training import recipe
from animate.training.initializers import INITIALIZERS
from animate.training.optimizers import OPTIMIZERS
from animate.training.options import TrainingOptions

_BLOWN_UP = 1e6  # a loss this many times the starting one is not coming back


class Trainer:
    """One job, set up."""

    def __init__(
        self, source: Any, shape: DataOptions, training: TrainingOptions, classic: bool
    ) -> None:
        random = np.random.RandomState(training.seed)
        self.points = points = gather(source, shape, random)
        self.classic = classic
        self.data = data = hold_out(points.data, shape.holdout, training.seed)
        inputs, spans = len(data.inputs), None
        if inputs == 1:
            low, high = points.span or (points.data.x.min(), points.data.x.max())
            spans = [(low - shape.beyond * (high - low), high + shape.beyond * (high - low))]
        self.probes = Probes.over(data, spans)
        self.scaling = Scaling.none(inputs) if classic else Scaling.standardising(data)
        self.architecture = Architecture.plain(
            inputs, training.hidden, data.task.outputs, training.activation
        )
        self.batch = recipe.batch_size(training, self.architecture, len(data.y))

        init = training.init or ("normal" if classic else "spread")
        self.optimizer = training.optimizer or ("sgd" if classic else "adam")
        self.parameters = np.zeros(self.architecture.count)
        self.network, x = self.architecture.network(self.parameters), self.scaling.x(data.x)
        INITIALIZERS[init](self.network, x, random, classic)
        self.rate = training.learning_rate or (
            recipe.CLASSIC_RATE
            if classic
            else recipe.steady_rate(
                self.optimizer, self.architecture, self.parameters, x, self.batch
            )
        )
        self.options = replace(
            training, init=init, optimizer=self.optimizer, learning_rate=self.rate, batch=self.batch
        )

    def descend(self, report: Report) -> Iterator[float]:
        """Yield the loss of iteration 0, 1, 2…, with the network in that state each time.

        It ends early if the loss blows up.
        """
        network, options, optimizer = self.network, self.options, OPTIMIZERS[self.optimizer]()
        task, x, y = self.data.task, self.scaling.x(self.data.x), self.scaling.y(self.data.y)
        weight = len(x) / self.batch  # a batch stands for all the rows
        ceiling = math.inf
        for iteration, rows in zip(range(options.iterations + 1), self._batches()):
            trace, targets = network.forward(x[rows]), y[rows]
            loss = weight * task.loss(trace.prediction, targets)
            trace, gradients = network.backward(
                trace, weight * task.slope(trace.prediction, targets)
            )
            if options.gradient == "shared-bias":
                # The tutorial's rule, which is not a gradient: the slopes of all units are
                # pooled, where each bias should feel only its own unit's.
                slopes = FUNCTIONS[options.activation].slope(trace.sums[0], trace.outputs[0])
                pooled = trace.blames[1][:, 0].dot(slopes).sum()
                gradients[0].biases[:] = network.layers[1].weights[:, 0] * pooled
            if options.l2:
                for layer, gradient in zip(network.layers, gradients):
                    gradient.weights[:] += 2 * options.l2 * layer.weights
            if self.batch < len(x) <= recipe.FULL_BATCH:
                loss = task.loss(network.forward(x).prediction, y)
            if iteration == 0:
                ceiling = _BLOWN_UP * (loss + len(x))
            if not loss < ceiling:
                return
            yield loss * self.scaling.y_spread**2
            if iteration < options.iterations:
                cosine = (1 + math.cos(math.pi * iteration / options.iterations)) / 2
                rate = self.rate * (1 if self.classic else cosine)
                self.parameters -= rate * optimizer(flatten(gradients))
            if iteration % 16 == 0:
                report("training", iteration / options.iterations)

    def _batches(self) -> Iterator[Ints | slice]:
        while self.batch == len(self.data.y):
            yield slice(None)
        random = np.random.default_rng([self.options.seed, 2])
        while True:
            order = random.permutation(len(self.data.y))
            yield from order[: len(order) // self.batch * self.batch].reshape(-1, self.batch)

    @np.errstate(all="ignore")
    def train(self, wanted: set[int], report: Report) -> Journal:
        """Train, keeping the states at the iterations wanted, and the last sound one."""
        data = self.data
        self._journal = Journal(data, self.probes, self.architecture, self.scaling, len(wanted))
        self._losses: list[float] = []
        self._held: list[float] = []
        for iteration, loss in enumerate(self.descend(report)):
            self._losses.append(loss)
            sound: Floats = self.parameters.copy()
            if iteration in wanted:
                self._journal.keep(iteration, sound)
            small = len(data.y) <= recipe.FULL_BATCH
            if small and data.holdout_x is not None and data.holdout_y is not None:
                outputs = self.scaling.outputs(self.network, data.holdout_x)
                self._held.append(data.task.loss(outputs, data.holdout_y))
        if iteration not in wanted:
            self._journal.keep(iteration, sound)
        return self._journal

    def run(self, snapshots: set[int], also: set[int], **notes: Any) -> Run:
        looked, losses = self._journal.looked, np.array(self._losses)
        diverged = len(losses) if len(losses) <= self.options.iterations else None
        run = self._journal.run(
            About(**vars(self.options), classic=self.classic, diverged=diverged, **notes),
            sorted(snapshots.intersection(looked)),
            also.intersection(looked),
            Track(np.arange(len(losses)), losses.copy()),
            Track(np.arange(len(losses)), np.array(self._held)) if self._held else None,
            self.points.truth,
        )
        losses[run.shown] = run.scores.loss  # of all rows, where a batch only estimates it
        return replace(run, track=Track(run.loss_iterations, losses))
