"""Rules that turn a gradient into a direction: parameters -= rate × direction.

The constants are PyTorch's defaults, and 0.9 for momentum.
"""

from collections.abc import Callable

import numpy as np

from animate.arrays import Floats

Optimizer = Callable[[Floats], Floats]


class Descent:
    def __call__(self, gradient: Floats) -> Floats:
        return gradient


class Momentum:
    """Keeps going the way that it has been going."""

    velocity = np.zeros(1)

    def __call__(self, gradient: Floats) -> Floats:
        self.velocity = 0.9 * self.velocity + gradient
        return self.velocity


class RMSprop:
    """Divides each parameter's gradient by its recent size."""

    mean_square = np.zeros(1)

    def __call__(self, gradient: Floats) -> Floats:
        self.mean_square = 0.99 * self.mean_square + 0.01 * gradient**2
        return gradient / (np.sqrt(self.mean_square) + 1e-8)


class Adam:
    """Both of the above, corrected for the averages having started at zero."""

    mean = mean_square = np.zeros(1)
    steps = 0

    def __call__(self, gradient: Floats) -> Floats:
        self.steps += 1
        self.mean = 0.9 * self.mean + 0.1 * gradient
        self.mean_square = 0.999 * self.mean_square + 0.001 * gradient**2
        size = np.sqrt(self.mean_square / (1 - 0.999**self.steps))
        return self.mean / (1 - 0.9**self.steps) / (size + 1e-8)


OPTIMIZERS: dict[str, Callable[[], Optimizer]] = {
    "sgd": Descent,
    "momentum": Momentum,
    "rmsprop": RMSprop,
    "adam": Adam,
}
