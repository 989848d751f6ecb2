"""Numbers and places that several lessons read off their runs."""

from collections.abc import Callable

import numpy as np

from animate.arrays import Floats
from animate.lessons.lesson import Numbers, Share
from animate.model.comparison import Comparison
from animate.model.run import Run

Place = tuple[float, float]


def final_losses(*names: str) -> Callable[[Comparison], Numbers]:
    """Each run's last loss, under the given names."""
    return lambda runs: {name: run.final_loss for name, run in zip(names, runs.values())}


def accuracy(run: Run) -> Share:
    assert run.accuracy is not None
    return Share(run.accuracy[-1])


def curve(run: Run, iteration: int | None = None) -> Floats:
    """The prediction on the grid. By default, the last."""
    return run.state(iteration).grid[:, 0]


def distances(run: Run) -> Floats:
    """From the last prediction to the true curve, on the grid. 0 where that has no value."""
    assert run.truth is not None
    return np.nan_to_num(np.abs(curve(run) - run.truth), posinf=0)


def on_curve(run: Run, x: float, iteration: int | None = None) -> Place:
    return x, float(np.interp(x, run.grid, curve(run, iteration)))


def _is_inner(run: Run, x: Floats) -> np.ndarray:
    """An arrow to the very end of a curve is hard to follow, so pointers keep off the ends."""
    return np.abs(x - (run.x.min() + run.x.max()) / 2) <= 0.44 * np.ptp(run.x)


def _peak(run: Run, x: Floats, values: Floats) -> Place:
    """The place on the curve, at one of these x, where the values are highest."""
    return on_curve(run, float(x[np.where(_is_inner(run, x), values, -np.inf).argmax()]))


def worst_miss(run: Run) -> Place:
    return _peak(run, run.grid, distances(run))


def steepest(run: Run) -> Place:
    return _peak(run, run.grid, np.abs(np.gradient(curve(run), run.grid)))


def sharpest_corner(run: Run) -> Place:
    slopes = np.gradient(curve(run), run.grid)
    return _peak(run, run.grid, np.abs(np.gradient(slopes, run.grid)))


def noisiest_point(run: Run) -> Place:
    """Where the curve has left the true one, and come close to a training point instead."""
    assert run.truth is not None
    noise = np.abs(run.y - np.interp(run.x, run.grid, run.truth))
    return _peak(run, run.x, noise - 2 * np.abs(run.y - run.predict(run.x)))


def on_loss(run: Run, iteration: int = -1) -> Place:
    return float(run.loss_iterations[iteration]), float(run.loss[iteration])


def slope_and_intercept(run: Run, iteration: int | None = None) -> Place:
    """Of a run with no hidden layer: its place in the landscape."""
    ((weights, biases),) = run.layers(iteration)
    return weights.item(), biases.item()


def among_mistakes(run: Run) -> Place:
    """A wrongly classed point in a crowd of them, on the side towards the picture's middle."""
    x, y = run.x[run.marked], run.y[run.marked]
    wrong = x[run.predict(x).argmax(axis=1) != y][:300]
    neighbours = (np.linalg.norm(wrong[:, None] - wrong, axis=-1) < 0.15 * np.ptp(x)).sum(axis=1)
    crowded = wrong[2 * neighbours >= neighbours.max()]
    across, up = crowded[np.linalg.norm(crowded - x.mean(axis=0), axis=1).argmin()].tolist()
    return across, up


def on_boundary(run: Run) -> Place:
    """Where the boundary passes between the top point and the nearest one of another class."""
    top = run.x[:, 1].argmax()
    others = run.x[run.y != run.y[top]]
    nearest = others[np.linalg.norm(others - run.x[top], axis=1).argmin()]
    between = np.linspace(run.x[top], nearest, 100)
    across, up = between[np.abs(run.predict(between)[:, 0] - 0.5).argmin()].tolist()
    return across, up
