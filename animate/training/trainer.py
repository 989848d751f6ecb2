"""The training loop of the built-in network."""

import math
from collections.abc import Iterator
from dataclasses import astuple, replace
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats, Ints
from animate.data.options import DataOptions
from animate.data.source import gather
from animate.errors import AnimateError
from animate.model.activations import ACTIVATIONS
from animate.model.network import Network
from animate.model.run import Run
from animate.progress import Report
from animate.recording.recorder import Recorder
from animate.training import recipe
from animate.training.initializers import INITIALIZERS
from animate.training.optimizers import OPTIMIZERS
from animate.training.options import TrainingOptions

_BLOWN_UP = 1e6  # a loss this many times the starting one is not coming back


class Trainer:
    """One job, set up. Every pass over it starts from the same weights and takes the same steps."""

    def __init__(
        self, source: Any, data: DataOptions, training: TrainingOptions, classic: bool
    ) -> None:
        random = np.random.RandomState(training.seed)
        self.points = points = gather(source, data, random)
        self.classic = classic
        held = _held_out(len(points.x), data.holdout, training.seed)
        self.x, self.y = points.x[~held], points.y[~held]
        self.validation = (points.x[held], points.y[held]) if held.any() else None
        low, high = points.span or (points.x.min(), points.x.max())
        self.range = (low - data.beyond * (high - low), high + data.beyond * (high - low))
        self.scale = recipe.Scale() if classic else recipe.Scale.standardising(self.x, self.y)
        self.batch = recipe.batch_size(training, len(self.x))

        init = training.init or ("normal" if classic else "spread")
        self.optimizer = training.optimizer or ("sgd" if classic else "adam")
        self.network = Network(training.hidden, ACTIVATIONS[training.activation])
        INITIALIZERS[init](self.network, self.scale.x(self.x), random, classic)
        self._start = self.network.parameters.copy()
        self.rate = training.learning_rate or (
            recipe.CLASSIC_RATE
            if classic
            else recipe.steady_rate(self.optimizer, self.network, self.scale.x(self.x), self.batch)
        )
        self.options = replace(
            training, init=init, optimizer=self.optimizer, learning_rate=self.rate, batch=self.batch
        )

    def predict(self, x: Floats) -> Floats:
        """The network's output, in the data's units."""
        return self.scale.y_mean + self.scale.y_spread * self.network.forward(self.scale.x(x))

    def units(self, x: Floats) -> tuple[Floats, Floats, Floats]:
        self.predict(x)
        weights, bias = self.network.layers[-1]
        spread = self.scale.y_spread
        return self.network.inputs[-1], spread * weights, self.scale.y_mean + spread * bias

    def descend(self, report: Report) -> Iterator[float]:
        """Yield the loss of iteration 0, 1, 2…, with the network in that state each time.

        It ends early if the loss blows up.
        """
        network, options, optimizer = self.network, self.options, OPTIMIZERS[self.optimizer]()
        network.parameters[:] = self._start
        x, y = self.scale.x(self.x), self.scale.y(self.y)
        weight = len(x) / self.batch  # a batch stands for all the rows
        shared_bias, ceiling = options.gradient == "shared-bias", math.inf
        for iteration, rows in zip(range(options.iterations + 1), self._batches()):
            error = network.forward(x[rows]) - y[rows]
            loss = weight * float(error.dot(error))
            gradient = network.backward(weight * error, shared_bias)
            if options.l2:
                for (weights, _), (slopes, _) in zip(network.layers, network.layer_gradients):
                    slopes += 2 * options.l2 * weights
            if self.batch < len(x) <= recipe.FULL_BATCH:
                loss = float(np.sum((network.forward(x) - y) ** 2))
            if iteration == 0:
                ceiling = _BLOWN_UP * (loss + len(x))
            if not loss < ceiling:
                return
            yield loss * self.scale.y_spread**2
            if iteration < options.iterations:
                cosine = (1 + math.cos(math.pi * iteration / options.iterations)) / 2
                network.parameters -= (
                    self.rate * (1 if self.classic else cosine) * optimizer(gradient)
                )
            if iteration % 16 == 0:
                report("training", iteration / options.iterations)

    def _batches(self) -> Iterator[Ints | slice]:
        while self.batch == len(self.x):
            yield slice(None)
        random = np.random.default_rng([self.options.seed, 2])
        while True:
            order = random.permutation(len(self.x))
            yield from order[: len(order) // self.batch * self.batch].reshape(-1, self.batch)

    @np.errstate(all="ignore")
    def scout(self, snapshots: int, report: Report) -> list[int]:
        """Train once, just to learn at which iterations the curve moves."""
        losses = self.descend(report)
        next(losses)
        ends = np.array(self.range)
        recorder = Recorder(ends, ends, self.predict, pace="change", snapshots=snapshots)
        last = self.network.parameters.copy()
        for _ in losses:
            recorder.step()
            last[:] = self.network.parameters
        self.network.parameters[:] = last
        return recorder.run.iterations.tolist()

    @np.errstate(all="ignore")
    def record(self, at: list[int], report: Report) -> Run:
        """Train, with a snapshot at each of the given iterations."""
        network, last = self.network, self.options.iterations
        steps = self.descend(report)
        losses = [next(steps)]
        recorder = Recorder(
            self.x,
            self.y,
            self.predict,
            at=at,
            validation=self.validation,
            range=self.range,
            units=self.units,
        )
        # The weights' path is fine at first, where they move fast.
        wanted = {*at, *np.geomspace(1, last, 200).round().astype(int).tolist()}
        if len(wanted) * len(network.parameters) > limits.PARAMETER_VALUES:
            wanted = set()
        sound = network.parameters.copy()
        path = {0: sound}
        held = (
            [self._held_out_loss()] if self.validation and len(self.x) <= recipe.FULL_BATCH else []
        )
        for iteration, loss in enumerate(steps, 1):
            losses.append(loss)
            recorder.step()
            sound = network.parameters.copy()
            if iteration in wanted:
                path[iteration] = sound
            if held:
                held.append(self._held_out_loss())
        network.parameters[:] = path[len(losses) - 1] = sound  # the state before any blow-up

        run = recorder.run
        curve = np.array(losses)
        curve[run.iterations] = run.fit_loss  # of all rows, where a batch only estimates it
        extras: dict[str, Any] = {}
        if wanted:
            extras.update(parameters=np.array([*path.values()]), parameter_iterations=[*path])
        if held:
            extras.update(holdout_loss=held, holdout_iterations=np.arange(len(held)))
        return replace(
            run,
            loss=curve,
            loss_iterations=np.arange(len(curve)),
            truth=self.points.truth(run.grid) if self.points.truth else None,
            settings={**self._settings(), "diverged": len(curve) if len(curve) <= last else None},
            **extras,
        )

    def _held_out_loss(self) -> float:
        assert self.validation
        x, y = self.validation
        return float(np.sum((self.predict(x) - y) ** 2))

    def _settings(self) -> dict[str, Any]:
        points = self.points
        return {
            **vars(self.options),
            "hidden": list(self.options.hidden),
            "classic": self.classic,
            "scale": list(astuple(self.scale)),
            **{
                name: getattr(points, name)
                for name in ("xlabel", "ylabel", "dates", "skipped", "noise")
            },
        }


def _held_out(rows: int, share: float, seed: int) -> Any:
    count = max(1, round(share * rows)) if share else 0
    if rows - count < 2:
        raise AnimateError(
            f"--holdout {share:g} leaves fewer than two of the {rows} points to train on. Lower it."
        )
    # A stream of its own, so that holding points out changes neither the data nor the weights.
    return np.random.default_rng([seed, 1]).permutation(rows) < count
