"""What a recording is about: the user's points, where to look at the model, and the truth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from numbers import Number
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats, floats, plain
from animate.data.given import read_arrays, split
from animate.data.values import are_few
from animate.errors import AnimateError
from animate.model.data import Data, Variable
from animate.model.probes import Probes, Span

_SAMPLED_PLANE = 48  # points along each side: a user's model is called on them in the loop


@dataclass(frozen=True, eq=False)
class Subject:
    """Whether y holds numbers or classes can depend on the model, so both readings are kept."""

    as_numbers: Data | None
    as_classes: Data | None
    spans: Sequence[Span] | None
    solution: Data | None  # the true curve, if it was given as points

    @property
    def data(self) -> Data:
        data = self.as_classes or self.as_numbers
        assert data
        return data

    def probes(self, sampled: bool) -> Probes:
        if sampled:
            return Probes.over(self.data, self.spans, _SAMPLED_PLANE)
        return Probes.over(self.data, self.spans)


def read_subject(
    x: Any, y: Any, validation: Any, span: Any, truth: Any, task: str | None, classes: Any
) -> Subject:
    """With no y, x only says where to draw."""
    x, y = _in_rows(x), _in_rows(y)
    if isinstance(validation, tuple | list):
        validation = tuple(map(_in_rows, validation))
    if classes is not None and (isinstance(classes, str) or not hasattr(classes, "__len__")):
        raise AnimateError(
            f"classes takes y's labels in the order of the model's outputs, not {classes!r:.60}."
        )
    if classes is None and task != "regress":  # pandas numbers its categories in this order
        classes = getattr(getattr(y, "dtype", None), "categories", None)
    spans = None if span is None else _read_spans(span)
    solution = None if truth is None or callable(truth) else _read_solution(truth, x)
    extent = []
    if y is None:
        if validation is not None:
            raise AnimateError("validation needs training points too. Give it as x and y.")
        data = _without_points(x, len(spans or [()]), solution)
        extent.append(data.x)
        data = replace(data, x=data.x[:0], y=data.y[:0])
    else:
        data = read_arrays(x, y, task=task, classes=classes, validation=validation)
        if not len(data.y) and (data.skipped or data.holdout_y is not None):
            raise AnimateError("The data has no usable points: every row lacks a value.")
    # What is said of the task would name the command line's options.
    data = replace(data, remarks=tuple(each for each in data.remarks if "--task" not in each))
    points = [each for each in (data.x, data.holdout_x, *extent) if each is not None]
    _check_size(data, points)

    if solution:
        if len(data.inputs) > 1:
            raise AnimateError("With several inputs, give truth as a function of x.")
        points.append(solution.x)
    spans = _spans(spans, np.concatenate(points), data, bool(extent or solution))
    return Subject(*_both_readings(data, task), spans, solution)


def _in_rows(values: Any) -> Any:
    """A lone number as one point, and images as rows."""
    if type(values).__name__ in ("DataLoader", "TensorDataset", "Subset"):
        raise AnimateError(
            f"The Recorder takes the points themselves, not a {type(values).__name__}. Give it "
            "x and y, as in Recorder(*dataset[:], model), and train on batches as before."
        )
    if isinstance(values, Number):
        return [values]
    if len(getattr(values, "shape", ())) > 2:
        return plain(values).reshape(len(values), -1)
    return values


def _without_points(x: Any, inputs: int, solution: Data | None) -> Data:
    if x is not None:
        rows = len(split(x, "x")[0].array)
        return read_arrays(x, np.zeros(rows), task="regress")
    if solution:
        return solution
    names = ["x"] if inputs == 1 else ["x1", "x2"]
    return Data(np.empty((0, inputs)), np.empty(0), tuple(map(Variable, names)), Variable("y"))


def _read_spans(span: Any) -> list[Span]:
    try:
        ends = floats(span).reshape(-1, 2)
    except (TypeError, ValueError):
        ends = np.empty((0, 2))
    if not 1 <= len(ends) <= 2 or not (np.isfinite(ends).all() and (np.diff(ends) > 0).all()):
        raise AnimateError(
            f"range takes (low, high), or such a pair for each of two inputs, not {span!r:.60}."
        )
    return [(low, high) for low, high in ends.tolist()]


def _read_solution(truth: Any, x: Any) -> Data:
    paired = isinstance(truth, tuple | list) and len(truth) == 2 and hasattr(truth[0], "__len__")
    try:
        solution = read_arrays(*(truth if paired else (x, truth)), task="regress")
    except AnimateError:
        solution = None
    if solution is None or len(solution.y) < 2:
        raise AnimateError(
            "truth takes a function of x, or a pair (x, y) of points along the true curve, "
            f"not {truth!r:.60}."
        )
    order = solution.x[:, 0].argsort()
    return replace(solution, x=solution.x[order], y=solution.y[order])


def _check_size(data: Data, points: list[Floats]) -> None:
    if max(np.abs(each).max(initial=0) for each in (data.y, *points)) >= limits.MAGNITUDE:
        raise AnimateError(
            f"The data holds a value beyond ±{limits.MAGNITUDE:g}. "
            "Remove those rows, or change the units."
        )


def _spans(given: list[Span] | None, x: Floats, data: Data, wider: bool) -> list[Span] | None:
    """None where the data's own extent serves."""
    inputs = len(data.inputs)
    if given:
        if len(given) > inputs or inputs > 2:
            raise AnimateError(
                f"range has {len(given)} (low, high), and x has {inputs} inputs. "
                "It is for one input or two."
            )
        return given * (inputs // len(given))
    if inputs > 2 and len(data.y):
        return None
    if len(x) == 0 or inputs > 2:
        raise AnimateError(
            "With no points, say where to draw one input or two: give range=(low, high)."
        )
    low, high = x.min(axis=0), x.max(axis=0)
    for variable, first, last in zip(data.inputs, low, high):
        if last - first <= 1e-12 * abs(last) + 1 / limits.MAGNITUDE:
            raise AnimateError(
                f"{variable.name!r} is {first:g} at every point. "
                "Say where to draw it: give range=(low, high)."
            )
    return list(zip(low, high)) if wider else None


def _both_readings(data: Data, task: str | None) -> tuple[Data | None, Data | None]:
    if task is not None:
        return (data, None) if data.classes is None else (None, data)
    if data.classes is not None:
        if not all(isinstance(label, int | float) for label in data.classes):
            return None, data
        return relabel(data, np.array(data.classes, np.float64), None), data
    y = data.y if data.holdout_y is None else np.concatenate([data.y, data.holdout_y])
    distinct = np.unique(y)
    # Four rows are too few to tell by, but a truth table has no more.
    few = are_few(len(distinct), len(y)) or (len(data.inputs) > 1 and len(distinct) == 2)
    if not few or (distinct % 1).any():
        return data, None
    places = distinct.searchsorted(y).astype(np.float64)
    held = None if data.holdout_y is None else places[len(data.y) :]
    classes = tuple(map(int, distinct))
    return data, replace(data, y=places[: len(data.y)], holdout_y=held, classes=classes)


def relabel(data: Data, meanings: Floats, classes: tuple[Any, ...] | None) -> Data:
    """Classified data with each class's position replaced by its entry in `meanings`."""
    held = None if data.holdout_y is None else meanings[data.holdout_y.astype(int)]
    return replace(data, y=meanings[data.y.astype(int)], holdout_y=held, classes=classes)
