"""--l2 auto: the weight decay that the data supports, by MacKay's evidence rule.

Near its present weights a network is nearly linear in them. For a linear model the most probable
decay is

    noise × (the number of weights that the data pins down) / (the sum of squared weights).

Both sides depend on the decay, so the rule is applied again and again while the network trains.
"""

import numpy as np

from animate.arrays import Floats
from animate.model.network import Network
from animate.model.tasks import Classification, Task
from animate.training.sampling import some_rows

FIRST = 0.01

_LEAST = 1e-7
_BIAS_FREEDOM = 100  # biases are not decayed: their prior variance is this many times a weight's
_FEW_ROWS = 10  # fewer cannot tell a curve from noise


class Evidence:
    def __init__(self, task: Task, x: Floats, y: Floats, units: int) -> None:
        """The work grows with the cube of the rows, so a large table is sampled."""
        rows = some_rows(len(x), min(max(200, 4 * units), 600))
        self._task, self._x, self._y = task, x[rows], y[rows]
        if isinstance(task, Classification):
            # A truth table looks like noise, and is still there to be learned.
            self._most = min(0.002 * len(x), 5)
        else:
            self._most = 1 if len(x) >= _FEW_ROWS else 10 * _LEAST

    def revise(self, network: Network, l2: float) -> float:
        """The next value of the decay, which is `l2` now."""
        trace, rows = network.forward(self._x), len(self._x)
        slope, errors = self._as_squares(trace.prediction)
        trace, _ = network.backward(trace, slope)

        # With J the derivatives of each row's error by each parameter, `kernel` is J·Jᵀ, and
        # `targets` is what J·weights would be if there were no error.
        kernel, targets = np.zeros((rows, rows)), -errors
        for layer, inputs, blames in zip(network.layers, trace.inputs, trace.blames):
            kernel += (inputs @ inputs.T + _BIAS_FREEDOM) * (blames @ blames.T)
            targets = targets + (blames * (inputs @ layer.weights)).sum(axis=1)
        if not np.isfinite(kernel).all():
            return l2

        # The linear model is solved at once, so the rule need not wait for training to converge.
        ridge = l2 + 1e-13 * kernel.diagonal()  # the second term outweighs rounding errors
        inverse = np.linalg.inv(kernel + np.diag(ridge))
        pulls = inverse @ targets
        pinned_down = rows - ridge @ inverse.diagonal()
        squared_weights = max(pulls @ kernel @ pulls, 1e-12)
        if isinstance(self._task, Classification):
            noise = 0.5  # a cross-entropy is a log-probability as it stands
        else:
            noise = np.sum((ridge * pulls) ** 2) / max(rows - pinned_down, 1)
        revised = noise * pinned_down / squared_weights
        return float(np.clip(revised, _LEAST, self._most)) if np.isfinite(revised) else l2

    def _as_squares(self, outputs: Floats) -> tuple[Floats, Floats]:
        """Errors (N,) whose squares have the loss's slope and curvature, after ∂error/∂outputs."""
        if not isinstance(self._task, Classification):
            return np.ones_like(outputs), outputs[:, 0] - self._y
        right = self._task.read(outputs)[np.arange(len(outputs)), self._y.astype(int)]
        right = right.clip(1e-6, 1 - 1e-12)
        errors = np.sqrt((1 - right) / right / 2)
        return self._task.slope(outputs, self._y) / (2 * errors[:, None]), errors
