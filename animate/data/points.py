"""Points to fit, and what only their source knows about them."""

from collections.abc import Callable
from dataclasses import dataclass

from animate.arrays import Floats
from animate.model.data import Data


@dataclass(frozen=True)
class Points:
    data: Data
    truth: Callable[[Floats], Floats] | None = None  # from x (N, D) to y (N,), without noise
    span: tuple[float, float] | None = None  # the range that each input was drawn from
