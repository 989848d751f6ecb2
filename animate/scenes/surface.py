"""The loss over two directions of the weights, with runs' paths across it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.model.history import History
from animate.model.run import Run

_WORK = 4e7  # places × rows × units that may be evaluated; a larger table is sampled
_STRAY = 15  # a run that blows up is framed until its loss is this many times the first


@dataclass(frozen=True, eq=False)
class Surface:
    across: Floats  # (U, A) each place's position along the first direction
    up: Floats  # (U, A) and along the second
    loss: Floats  # (U, A)
    x: Axis
    y: Axis
    paths: list[Floats]  # (J, 2) for each run, at the iterations of its history
    share: float | None  # of the paths' spread that lies in the plane; None if it is all there is
    best: tuple[float, float] | None = None  # the least-squares line, where there is one


def surface(runs: Sequence[Run]) -> Surface:
    """For runs with the same data, network and start."""
    if not len(runs[0].y):
        raise AnimateError(
            "The landscape scene needs data points to measure the loss on, and this run has none. "
            "Use the fit, loss and network scenes."
        )
    histories = [run.history for run in runs if run.history]
    framed = [_framed(run, history) for run, history in zip(runs, histories)]
    if histories[0].architecture.count == 2:
        return _whole(runs[0], histories, np.concatenate(framed))
    best = min(range(len(runs)), key=lambda at: runs[at].final_loss)
    return _slice(runs[0], histories, np.concatenate(framed), framed[best][-1])


def _framed(run: Run, history: History) -> Floats:
    """The states that the picture has to hold."""
    wild = run.shown[run.scores.loss > _STRAY * run.scores.loss[0]]
    if run.diverged is None or not len(wild):
        return history.parameters
    return history.parameters[: max(2, history.iterations.searchsorted(wild[0]))]


def _measure(run: Run, history: History, places: int) -> Callable[[Floats], float]:
    """The loss of a parameter vector, in the data's units."""
    architecture, scaling = history.architecture, history.scaling
    cost = sum(architecture.sizes[1:]) + architecture.count / 20
    rows = run.marked
    if len(rows) > (most := max(64, int(_WORK / (places * cost)))):
        rows = np.random.default_rng(0).choice(rows, most, replace=False)
    x, y = scaling.x(run.data.x[rows]), run.y[rows]

    def loss(parameters: Floats) -> float:
        outputs = scaling.restore(architecture.network(parameters).forward(x).prediction)
        return run.task.loss(outputs, y) * len(run.y) / len(rows)

    return loss


def _slice(run: Run, histories: Sequence[History], states: Floats, end: Floats) -> Surface:
    """The plane holds the start and the end, and as much as it can of the way between them."""
    start = histories[0].parameters[0]
    if not np.linalg.norm(end - start) > 1e-12:
        raise AnimateError(
            "The landscape scene needs a path, and these weights have not moved. "
            "Train for more --iterations."
        )
    first = (end - start) / np.linalg.norm(end - start)
    rest = (states - end) - np.outer((states - end) @ first, first)
    if not np.abs(rest).max() > 1e-12:  # the path is straight, so any direction across it will do
        rest = np.roll(first, 1)[None] - (np.roll(first, 1) @ first) * first
    second = np.linalg.svd(rest, full_matrices=False)[2][0]
    plane = np.array([first, second if (rest @ second).sum() < 0 else -second])

    seen = (states - end) @ plane.T
    margin = np.maximum(np.ptp(seen, axis=0) * (0.18, 0.35), 0.12 * np.ptp(seen[:, 0]))
    lows, highs = seen.min(axis=0) - margin, seen.max(axis=0) + margin
    across, up = np.meshgrid(*np.linspace(lows, highs, 48).T)
    loss = _measure(run, histories[0], across.size)
    heights = [loss(end + a * plane[0] + b * plane[1]) for a, b in zip(across.flat, up.flat)]
    return Surface(
        across,
        up,
        np.reshape(heights, across.shape),
        Axis(lows[0], highs[0]),
        Axis(lows[1], highs[1]),
        [(history.parameters - end) @ plane.T for history in histories],
        share=float(seen.var(axis=0).sum() / states.var(axis=0).sum()),
    )


def _whole(run: Run, histories: Sequence[History], states: Floats) -> Surface:
    """A slope and an intercept are all that there is, so this is the loss itself."""
    scaling = histories[0].scaling

    def line(trained: Floats) -> Floats:
        """(slope, intercept) in the data's units, from a weight and a bias as they are trained."""
        slope = trained[..., 0] * scaling.y_spread / scaling.x_spread[0]
        return np.stack([slope, scaling.restore(trained[..., 1]) - slope * scaling.x_mean[0]], -1)

    x, lowest = scaling.x(run.data.x)[:, 0], states[-1]
    exact = run.classes is None and len(x) > 1 and np.ptp(x) > 0
    if exact:
        lowest = np.polyfit(x, scaling.y(run.y), 1)
    # The view holds the paths, and enough around the lowest place to show that it is a bowl.
    reach = 0.5 * np.abs(states - lowest).max() or 1
    around = line(lowest + reach * np.array([(1, 0), (-1, 0), (0, 1), (0, -1)]))
    views = [Axis.around(each, margin=0.1) for each in np.vstack([line(states), around]).T]

    # Where x is far from 0 the bowl is a thin valley, so the places crowd along its floor.
    weights = np.linspace(views[0].low, views[0].high, 72) * scaling.x_spread[0] / scaling.y_spread
    floor = lowest[1] - (weights - lowest[0]) * (x.mean() if len(x) else 0)
    far = 2 * (views[1].high - views[1].low) / scaling.y_spread + np.ptp(floor)
    widest = np.arcsinh(far / (0.2 * reach))
    biases = floor + 0.2 * reach * np.sinh(np.linspace(-widest, widest, 121))[:, None]
    places = np.stack(np.broadcast_arrays(weights, biases), axis=-1)
    loss = _measure(run, histories[0], biases.size)
    heights = np.reshape([loss(place) for place in places.reshape(-1, 2)], biases.shape)
    across, up = np.moveaxis(line(places), -1, 0)
    paths = [line(history.parameters) for history in histories]
    slope, intercept = line(lowest).tolist()
    return Surface(
        across, up, heights, views[0], views[1], paths, None, (slope, intercept) if exact else None
    )
