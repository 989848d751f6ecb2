"""--l2 auto: the weight decay that the data supports, by MacKay's evidence rule.

Near its present weights a network is nearly linear in them. For a linear model the most probable
decay is

    noise × (the number of weights that the data pins down) / (the sum of squared weights).

Both sides depend on the decay, so the rule is applied again and again while the network trains.
The linear model is solved outright each time, so the rule need not wait for training to converge.
"""

from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.model.history import Architecture
from animate.model.network import Network, Trace
from animate.model.tasks import Classification, Task
from animate.training.sampling import some_rows

FIRST = 0.01

_LEAST = 1e-7
_BIAS_SCALE = 10  # biases are not decayed: they are expected to be this many times a weight's size
_FEW_ROWS = 10  # fewer cannot tell a curve from noise
_ROUNDING = 1e-13  # of a matrix's diagonal, added to it so that it always has an inverse


class _Solution(NamedTuple):
    """Of ridge regression: J·weights ≈ targets, where J holds ∂error/∂parameter for each row."""

    pinned_down: float
    squared_weights: float
    squared_errors: float


class Evidence:
    def __init__(self, task: Task, architecture: Architecture, x: Floats, y: Floats) -> None:
        # The work grows with the cube of the rows or of the parameters, whichever are fewer.
        rows = some_rows(len(x), 500)
        self._task, self._x, self._y = task, x[rows], y[rows]
        self._solve = _by_parameters if architecture.count < len(rows) else _by_rows
        # A few rows may look like noise, as a truth table does, and are still there to be learned.
        self._least, self._most = _LEAST, min((len(x) / 120) ** 2, 5)
        if isinstance(task, Classification):
            # Overlapping classes can be learned by heart, and the rule then sees no noise.
            self._least += min(1.5 * _overlap(self._x, self._y) ** 2, self._most)
        elif len(x) < _FEW_ROWS:
            self._most = 10 * _LEAST

    def revise(self, network: Network, l2: float) -> float:
        """The next value of the decay, which is `l2` now."""
        trace = network.forward(self._x)
        errors, slope = self._as_squares(trace.prediction)
        trace, _ = network.backward(trace, slope)
        targets = -errors  # what J·weights would be if there were no error
        for layer, inputs, blames in zip(network.layers, trace.inputs, trace.blames):
            targets = targets + (blames * (inputs @ layer.weights)).sum(axis=1)

        solution = self._solve(trace, targets, l2)
        if isinstance(self._task, Classification):
            noise = 0.5  # a cross-entropy is a log-probability as it stands
        else:
            noise = solution.squared_errors / max(len(targets) - solution.pinned_down, 1)
        revised = noise * solution.pinned_down / max(solution.squared_weights, 1e-12)
        return float(np.clip(revised, self._least, self._most)) if np.isfinite(revised) else l2

    def share(self, done: float) -> float:
        """How much of the decay applies, as `done` runs from 0 to 1.

        In full from the start, it would flatten a curve's units before they had found their use.
        With more inputs, points would be learned by heart in the meantime.
        """
        if isinstance(self._task, Classification) or self._x.shape[1] > 1:
            return 1
        return min(1, done / 0.7) ** 4

    def _as_squares(self, outputs: Floats) -> tuple[Floats, Floats]:
        """Errors (N,) whose squares have the loss's slope and curvature, and ∂error/∂outputs."""
        if not isinstance(self._task, Classification):
            return outputs[:, 0] - self._y, np.ones_like(outputs)
        right = self._task.read(outputs)[np.arange(len(outputs)), self._y.astype(int)]
        right = right.clip(1e-6, 1 - 1e-12)
        errors = np.sqrt((1 - right) / right / 2)
        return errors, self._task.slope(outputs, self._y) / (2 * errors[:, None])


def _overlap(x: Floats, y: Floats) -> float:
    """The share of the points whose nearest neighbour is of another class."""
    lengths = np.sum(x * x, axis=1)
    distances = lengths[:, None] + lengths - 2 * x @ x.T
    np.fill_diagonal(distances, np.inf)
    return float(np.mean(y[distances.argmin(axis=1)] != y))


def _by_parameters(trace: Trace, targets: Floats, l2: float) -> _Solution:
    """Through JᵀJ, which is quicker when there are fewer parameters than rows."""
    columns = []
    for inputs, blames in zip(trace.inputs, trace.blames):
        by_weight = inputs[:, :, None] * blames[:, None, :]
        columns += [by_weight.reshape(len(targets), -1), _BIAS_SCALE * blames]
    jacobian = np.hstack(columns)
    inverse, pinned_down = _inverse(jacobian.T @ jacobian, l2)
    weights = inverse @ (targets @ jacobian)
    errors = jacobian @ weights - targets
    return _Solution(pinned_down, weights @ weights, errors @ errors)


def _by_rows(trace: Trace, targets: Floats, l2: float) -> _Solution:
    """The same through J·Jᵀ, which is summed layer by layer with no need for J itself."""
    kernel = np.zeros((len(targets), len(targets)))
    for inputs, blames in zip(trace.inputs, trace.blames):
        kernel += (inputs @ inputs.T + _BIAS_SCALE**2) * (blames @ blames.T)
    inverse, pinned_down = _inverse(kernel, l2)
    pulls = inverse @ targets  # the weights are Jᵀ·pulls
    fitted = kernel @ pulls
    return _Solution(pinned_down, float(pulls @ fitted), float(np.sum((fitted - targets) ** 2)))


def _inverse(product: Floats, l2: float) -> tuple[Floats, float]:
    """Of product + l2·I, and the number of directions in which the product outweighs l2."""
    ridge = l2 + _ROUNDING * product.diagonal()
    inverse = np.asarray(np.linalg.inv(product + np.diag(ridge)), np.float64)
    return inverse, len(product) - float(ridge @ inverse.diagonal())
