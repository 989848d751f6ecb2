"""A copy of a model's state, with which it can be looked at later as it is now."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

LARGEST = 20_000  # numbers in a model that is copied. Beside a larger one's update, a look is cheap


class Memento(NamedTuple):
    revisit: Callable[[], AbstractContextManager[Any]]  # gives the model as it was
    weights: Any  # one of its arrays, which tells cheaply whether the training is alive

    @property
    def pulse(self) -> float:
        """It changes while the model learns, and is huge or NaN once it has diverged."""
        return math.hypot(*self.weights.ravel().tolist())
