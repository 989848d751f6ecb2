"""Which parts of a picture can differ from the last frame, judging by the marks alone."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Mark, Meaning

_SLACK = 20_000  # pixels: looking at this many costs as much as handling one more rectangle


class Rectangle(NamedTuple):
    """In pixels from the top left. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, box: Box, width: int, height: int) -> "Rectangle":
        """The pixels that hold a box, as far as a picture of this size has them."""
        left, top, right, bottom = box
        return cls(
            int(min(max(left, 0), width)),
            int(min(max(top, 0), height)),
            int(min(max(right + 1, 0), width)),
            int(min(max(bottom + 1, 0), height)),
        )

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
    kind: type = type(one)
    fields = _painted_fields(kind)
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
        apart = []
        for other in kept:
            other_left, other_top, other_right, other_bottom = other
            # This runs for every pair, and min and max would take three times as long.
            both_left = left if left < other_left else other_left
            both_top = top if top < other_top else other_top
            both_right = right if right > other_right else other_right
            both_bottom = bottom if bottom > other_bottom else other_bottom
            separately = (right - left) * (bottom - top)
            separately += (other_right - other_left) * (other_bottom - other_top)
            if (both_right - both_left) * (both_bottom - both_top) > separately + _SLACK:
                apart.append(other)
            else:
                left, top, right, bottom = both_left, both_top, both_right, both_bottom
        kept = [*apart, Rectangle(left, top, right, bottom)]
    return kept
