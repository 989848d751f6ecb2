"""The forms in which a user's function may want its points, and finding the one that it takes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from numbers import Number
from typing import Any, Self

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError

Function = Callable[..., Any]
Form = Callable[[Function, Floats], Any]  # calls a function on points (N, D)


@dataclass(frozen=True)
class Like:
    """How x looked when the user gave it to the Recorder. That is the first form to try."""

    row: tuple[int, ...]  # the shape of one point: () or (1,) for one input
    frame: type | None = None  # the class of a data frame
    columns: tuple[Any, ...] = ()
    tensor: Any = None  # an empty PyTorch tensor of its type, on its device

    @classmethod
    def of(cls, x: Any, inputs: int) -> Self:
        if hasattr(x, "columns"):
            return cls((inputs,), type(x), tuple(x.columns))
        row = tuple(x.shape if hasattr(x, "shape") else np.shape(x))[1:]
        if x is None or np.prod(row) != inputs:
            row = (inputs,)
        return cls(row, tensor=x.new_empty(0) if hasattr(x, "new_empty") else None)

    def arrays(self, convert: Callable[[Floats], Any]) -> Iterator[Form]:
        """As one array in each likely shape, and then as an argument for each input."""
        inputs = int(np.prod(self.row))
        rows = [self.row, (inputs,), ()] if inputs == 1 else [self.row, (inputs,)]
        for row in dict.fromkeys(rows):
            yield _whole(convert, row)
        if inputs > 1:
            yield lambda function, x: function(*(convert(each[:, None]) for each in x.T))

    def frames(self) -> Iterator[Form]:
        if frame := self.frame:
            yield lambda function, x: function(frame(dict(zip(self.columns, x.T.copy()))))


def _whole(convert: Callable[[Floats], Any], row: tuple[int, ...]) -> Form:
    return lambda function, x: function(convert(x.reshape(-1, *row)))


def _point_by_point() -> Iterator[Form]:
    """For a function such as math.sin, which takes no array of points."""
    yield lambda function, x: [function(*point) for point in x.tolist()]
    yield lambda function, x: [function(point) for point in x.copy()]


class Caller:
    """Calls one of the user's functions in the first form that works, and keeps to that form."""

    def __init__(self, name: str, read: Callable[[Any, int], Any]) -> None:
        """`read(result, points)` converts what the function returns, or raises AnimateError."""
        self._name, self._read = name, read
        self._form: Form | None = None

    def __call__(self, function: Function, x: Floats, forms: Callable[[], Iterable[Form]]) -> Any:
        if self._form:
            with suppress(Exception):  # a new model may take another form
                return self._call(self._form, function, x)
        failures: list[Exception] = []
        for form in chain(forms(), _point_by_point()):
            try:
                result = self._call(form, function, x)
            except Exception as error:  # each framework has its own ways to refuse a shape
                if type(error).__name__ == "NotFittedError":
                    raise NotReady(f"Part of {self._name} is not fitted yet.") from error
                failures.append(error)
            else:
                self._form = form
                return result
        for failure in failures:
            if isinstance(failure, AnimateError):  # it took the points, but its answer is of no use
                raise failure
        cause = f"{type(failures[0]).__name__}: {failures[0]}".splitlines()[0]
        raise AnimateError(
            f"Calling {self._name} on points of the shape {x.shape} fails ({cause:.300}). "
            "Give the Recorder a function of x alone, such as lambda x: f(x, ...)."
        ) from failures[0]

    def _call(self, form: Form, function: Function, x: Floats) -> Any:
        result = form(function, x)
        if isinstance(result, Number) or getattr(result, "shape", None) == ():
            # It is a constant, or a function of one point that has summed over them all.
            result = [form(function, point[None]) for point in x]
        return self._read(result, len(x))


class NotReady(AnimateError):
    """The model cannot predict until it has been trained a little."""
