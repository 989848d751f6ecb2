"""The three things that can be painted, in design units."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from animate.arrays import Floats
from animate.marks import glyphs
from animate.marks.box import Box
from animate.marks.markers import Marker
from animate.style.fonts import Font
from animate.style.themes import Dash


class Unit(NamedTuple):
    """Layer 0 is the inputs, layer 1 the first hidden layer, and the last layer the outputs."""

    layer: int
    number: int


class Weight(NamedTuple):
    source: Unit
    target: Unit


Key = Unit | Weight | int | str  # an int is a row of the data, a class or an iteration

BASELINE = 0.32  # below the middle of a line, in sizes
HALO = 0.2  # the width of a halo around its letters, in sizes


@dataclass(slots=True, kw_only=True)
class Meaning:
    """What a mark stands for. Tests find marks by it, and the player links them by it.

    A mark is never changed once it is made, so one that is given again need not be painted again.
    """

    role: str = ""  # such as "fit", "held-out point" or "tick"
    key: Key | list[Key] | None = None  # a list has a key for each line or dot of the mark
    run: str = ""  # the label of its run, in a comparison

    def meaning(self, role: str, key: Key | list[Key] | None = None) -> Self:
        # Every mark of every frame comes through here, and dataclasses.replace is slow.
        kind: Any = type(self)
        return kind(*_positional_fields(kind)(self), role=role, key=key, run=self.run)


@functools.cache
def _positional_fields(kind: Any) -> Callable[[Meaning], tuple[Any, ...]]:
    return attrgetter(*kind.__match_args__)


@dataclass(slots=True)
class Shape(Meaning):
    """A line or an area. A row of NaN lifts the pen, unless contourpy's `codes` are given."""

    points: Floats  # (n, 2)
    stroke: str | None = None
    width: float = 1
    fill: str | None = None
    alpha: float = 1
    dash: Dash = None
    clip: Box | None = None
    crisp: bool = False  # snapped to whole pixels
    codes: np.ndarray | None = None


@dataclass(slots=True)
class Dots(Meaning):
    points: Floats  # (n, 2)
    radius: float
    fill: str
    stroke: str | None = None
    width: float = 1
    alpha: float = 1
    marker: Marker = "circle"


@dataclass(slots=True)
class Text(Meaning):
    text: str
    x: float
    y: float  # the middle of the line
    size: float
    colour: str
    bold: bool = False
    align: float = 0  # where x is in the text: 0 at its left, 0.5 in the middle, 1 at its right
    font: Font = None
    alpha: float = 1
    halo: str | None = None  # the colour of a rim that keeps it clear of what lies under it

    @property
    def box(self) -> Box:
        width = self.size * glyphs.advance(self.text, self.bold, self.font)
        left = self.x - self.align * width
        return Box(left, self.y - self.size / 2, left + width, self.y + self.size / 2)


Mark = Shape | Dots | Text


def points(x: ArrayLike, y: ArrayLike) -> Floats:
    """x and y as rows of (x, y). Rows of a 2-D y become separate lines."""
    shape = np.broadcast(x, y).shape or (1,)
    lifts = len(shape) > 1
    rows = np.empty((*shape[:-1], shape[-1] + lifts, 2))
    rows.fill(np.nan)
    rows[..., : shape[-1], 0], rows[..., : shape[-1], 1] = x, y
    return rows.reshape(-1, 2)


def rule(x: ArrayLike, y: ArrayLike, colour: str, width: float = 1) -> Shape:
    return Shape(points(x, y), colour, width, crisp=True)


def rectangle(box: Box, fill: str, alpha: float = 1, radius: float = 0) -> Shape:
    if not radius:
        corners = [
            (box.left, box.top),
            (box.right, box.top),
            (box.right, box.bottom),
            (box.left, box.bottom),
        ]
        return Shape(np.array(corners), fill=fill, alpha=alpha, crisp=True)
    inner = rectangle(box.inset(radius, radius, radius, radius), fill).points
    angles = (np.arange(4)[:, None] + np.linspace(2, 3, 5)).ravel() * np.pi / 2
    outline = inner.repeat(5, axis=0) + radius * points(np.cos(angles), np.sin(angles))
    return Shape(outline, fill=fill, alpha=alpha)
