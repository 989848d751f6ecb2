"""The points that a run was trained on, and what is known about them."""

from dataclasses import dataclass
from typing import Any, Literal

from animate.arrays import Floats
from animate.model.tasks import Classification, Regression, Task


@dataclass(frozen=True)
class Variable:
    """One input, or the output."""

    name: str  # labels its axis, with any unit
    dates: bool = False  # its values are days since 1970-01-01
    scale: Literal["linear", "log"] = "linear"  # "log": the network is given its log10


@dataclass(frozen=True, eq=False)
class Data:
    """N training points and V held-out ones, each with D inputs, in the data's own units."""

    x: Floats  # (N, D)
    y: Floats  # (N,) the numbers to predict, or each point's position in `classes`
    inputs: tuple[Variable, ...]
    output: Variable
    classes: tuple[Any, ...] | None = None  # the labels; None if y is a number to predict
    holdout_x: Floats | None = None  # (V, D)
    holdout_y: Floats | None = None  # (V,)
    skipped: int = 0  # rows that lacked a value
    noise: float | None = None  # the standard deviation of the noise on y, where it is known
    remarks: tuple[str, ...] = ()  # how the data was read, for the summary

    @property
    def task(self) -> Task:
        return Regression() if self.classes is None else Classification(len(self.classes))
