"""Numbers and places that several lessons read off their runs."""

from collections.abc import Callable

import numpy as np

from animate.arrays import Floats
from animate.lessons.lesson import Numbers
from animate.model.comparison import Comparison
from animate.model.run import Run

Place = tuple[float, float]


def final_losses(*names: str) -> Callable[[Comparison], Numbers]:
    """Each run's last loss, under the given names."""
    return lambda runs: {name: run.final_loss for name, run in zip(names, runs.values())}


def percent_right(run: Run) -> int:
    """Rounded down, so that it is 100 only if every point is right."""
    assert run.accuracy is not None
    return int(100 * run.accuracy[-1] + 1e-9)


def curve(run: Run) -> Floats:
    """The last prediction, on the grid."""
    return run.state().grid[:, 0]


def among_the_data(run: Run) -> np.ndarray:
    """Which of the grid's places lie between the first training point and the last."""
    return (run.grid >= run.x.min()) & (run.grid <= run.x.max())


def distances(run: Run) -> Floats:
    """From the last prediction to the true curve, on the grid. 0 where that has no value."""
    assert run.truth is not None
    return np.nan_to_num(np.abs(curve(run) - run.truth), posinf=0)


def on_curve(run: Run, x: float) -> Place:
    return x, float(np.interp(x, run.grid, curve(run)))


def inner_peak(run: Run, values: Floats) -> Place:
    """The place on the curve where values on the grid are highest, away from the data's ends."""
    inner = np.abs(run.grid - (run.x.min() + run.x.max()) / 2) <= 0.44 * np.ptp(run.x)
    return on_curve(run, float(run.grid[np.where(inner, values, -np.inf).argmax()]))


def worst_miss(run: Run) -> Place:
    return inner_peak(run, distances(run))


def noisiest_point(run: Run) -> Place:
    """The place on the curve where a training point has pulled it furthest from the true one."""
    assert run.truth is not None
    truth = np.interp(run.x, run.grid, run.truth)
    predicted = run.predict(run.x)
    gained = np.abs(run.y - truth) - 2 * np.abs(run.y - predicted)
    return on_curve(run, float(run.x[gained.argmax()]))


def on_loss(run: Run, iteration: int = -1) -> Place:
    return float(run.loss_iterations[iteration]), float(run.loss[iteration])


def slope_and_intercept(run: Run, iteration: int | None = None) -> Place:
    """Of a run with no hidden layer: its place in the landscape."""
    ((weights, biases),) = run.layers(iteration)
    return weights.item(), biases.item()


def among_mistakes(run: Run) -> Place:
    """The wrongly classed point that is nearest to other such points."""
    wrong = run.x[run.marked][run.predict(run.x[run.marked]).argmax(axis=1) != run.y[run.marked]]
    apart = np.linalg.norm(wrong[:, None] - wrong[:200], axis=-1)
    x, y = wrong[np.exp(-((apart / (0.1 * np.ptp(run.x))) ** 2)).sum(axis=1).argmax()].tolist()
    return x, y


def on_boundary(run: Run) -> Place:
    """Midway between the two nearest points of different classes, which the boundary parts."""
    x, y = run.x[run.marked][:500], run.y[run.marked][:500]
    ones, others = x[y == 0], x[y != 0]
    apart = np.linalg.norm(ones[:, None] - others, axis=-1)
    one, other = np.unravel_index(apart.argmin(), apart.shape)
    between = np.linspace(ones[one], others[other], 50)
    across, up = between[np.abs(run.predict(between)[:, 0] - 0.5).argmin()].tolist()
    return across, up
