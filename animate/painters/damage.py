"""Which parts of a picture can differ from the last frame, judging by the marks alone."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from animate.marks.kinds import Mark, Meaning

_SLACK = 8000  # pixels: looking at this many costs as much as handling one more rectangle


class Rectangle(NamedTuple):
    """In pixels from the top left. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def area(self) -> int:
        return max(0, self.right - self.left) * max(0, self.bottom - self.top)

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def touches(self, others: Iterable["Rectangle"]) -> bool:
        for left, top, right, bottom in others:
            if left < self.right and self.left < right and top < self.bottom and self.top < bottom:
                return True
        return False


def alike(one: Mark, other: Mark) -> bool:
    """Whether two marks are painted the same, whatever they mean."""
    if one is other:
        return True
    if type(one) is not type(other):
        return False
    fields = _painted_fields(type(one))
    for ours, theirs in zip(fields(one), fields(other)):
        if isinstance(ours, np.ndarray) or isinstance(theirs, np.ndarray):
            if np.asarray(ours).tobytes() != np.asarray(theirs).tobytes():  # NaN equals NaN
                return False
        elif ours != theirs:
            return False
    return True


@functools.cache
def _painted_fields(kind: Any) -> Callable[[Mark], tuple[Any, ...]]:
    meaning = {field.name for field in dataclasses.fields(Meaning)}
    names = [field.name for field in dataclasses.fields(kind) if field.name not in meaning]
    return attrgetter(*names)


def matches(old: Sequence[Mark], new: Sequence[Mark]) -> list[int | None]:
    """For each new mark, the position of an old one that is alike. They keep their order.

    Marks are paired from the front for as long as they are alike, and the rest from the back.
    """
    front = 0
    while front < min(len(old), len(new)) and alike(old[front], new[front]):
        front += 1
    found: list[int | None] = list(range(front))
    for position in range(front, len(new)):
        earlier = position + len(old) - len(new)
        found.append(earlier if earlier >= front and alike(old[earlier], new[position]) else None)
    return found


def merged(rectangles: Iterable[Rectangle]) -> list[Rectangle]:
    """Fewer rectangles that cover the same pixels and not many more. They may overlap."""
    kept: list[Rectangle] = []
    for left, top, right, bottom in rectangles:
        if left >= right or top >= bottom:
            continue
        for position in reversed(range(len(kept))):
            other = kept[position]
            both = Rectangle(
                min(left, other.left),
                min(top, other.top),
                max(right, other.right),
                max(bottom, other.bottom),
            )
            if both.area <= (right - left) * (bottom - top) + other.area + _SLACK:
                left, top, right, bottom = both
                del kept[position]
        kept.append(Rectangle(left, top, right, bottom))
    return kept
