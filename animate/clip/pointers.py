"""The end of a lesson: its answer, and pointers at the evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, points, rectangle
from animate.marks.lettering import LEADING, SMALL, SMALLEST, Lettering
from animate.marks.plot import Plot
from animate.scenes.base import Placed
from animate.scenes.beats import Moment

_RING = 11


@dataclass(frozen=True)
class Pointer:
    """A label with a line to a ring around (x, y), in the units of a plot."""

    text: str
    plot: str  # its name in Placed.plots, after "LABEL/" for one run's panel in a comparison
    x: float
    y: float
    until: float | None = None  # shade the stretch from x to here, and point at its middle


@dataclass(frozen=True)
class Answer:
    text: str  # the last frame's caption
    pointers: Sequence[Pointer] = ()  # a scene draws those whose plots it has
    hint: str = ""  # the caption until then: what to watch


def pointing(
    pointers: Sequence[Pointer], placed: Placed, moment: Moment, letter: Lettering
) -> list[Mark]:
    """Each label goes where it covers the least of what is drawn."""
    drawn: list[Mark] = [*placed.still, *placed.at(moment)]
    marks: list[Mark] = []
    for pointer in pointers:
        if pointer.plot in placed.plots:
            marks += _pointer(pointer, placed.plots[pointer.plot], drawn + marks, letter)
    return marks


def _pointer(pointer: Pointer, plot: Plot, drawn: list[Mark], letter: Lettering) -> list[Mark]:
    area, theme = plot.area, letter.theme
    until = pointer.x if pointer.until is None else pointer.until
    left, right = np.clip(plot.across([pointer.x, until]), area.left, area.right)
    target = np.array([(left + right) / 2, np.clip(plot.down(pointer.y), area.top, area.bottom)])

    size = SMALL if area.width > 260 else SMALLEST
    lines = letter.wrap(pointer.text, size, min(230, area.width - 8), bold=True)
    half = (
        np.array(
            [max(letter.width(line, size, True) for line in lines), LEADING * size * len(lines)]
        )
        / 2
    )
    ink, texts = _ink(drawn), [mark.box for mark in drawn if isinstance(mark, Text)]

    def cost(centre: Floats) -> float:
        covered = (np.abs(ink - centre) < half + 5).all(axis=1).sum()
        label = Box(*(centre - half), *(centre + half))
        ringed = (np.abs(target - centre) < half + _RING + 6).all()
        clashes = sum(label.overlaps(text) for text in texts) + ringed
        return float(1000 * clashes + 4 * covered + np.hypot(*(centre - target)) / 6)

    centre = min(_places(area, half), key=cost)
    marks: list[Mark] = []
    if pointer.until is not None:
        stretch = area._replace(left=left, right=right)
        marks.append(rectangle(stretch, theme.ink, 0.07).meaning("pointed stretch"))
    way = np.clip(target, centre - half - 4, centre + half + 4) - target
    if (length := np.hypot(*way)) > _RING:
        marks.append(Shape(target + np.array([way * _RING / length, way]), theme.ink, 1.5))
    angles = np.linspace(0, 2 * np.pi, 33)
    ring = target + _RING * points(np.cos(angles), np.sin(angles))
    marks.append(Shape(ring, theme.ink, 2, role="pointer"))
    block = letter.block(lines, *centre, size, theme.ink, align=0.5)
    return marks + [replace(line, halo=theme.background, role="pointer label") for line in block]


def _places(area: Box, half: Floats) -> Iterator[Floats]:
    """Centres at which a label of this half size lies inside the area."""
    for x in np.linspace(area.left + half[0] + 3, area.right - half[0] - 3, 15):
        for y in np.linspace(area.top + half[1], area.bottom - half[1] - 3, 13):
            yield np.array([x, y])


def _ink(marks: Sequence[Mark]) -> Floats:
    """Points on the dots, and all along the curves. Grid lines and areas may be covered."""
    found = [np.empty((0, 2))]
    for mark in marks:
        if isinstance(mark, Dots):
            found.append(mark.points.repeat(3, axis=0))
        elif isinstance(mark, Shape) and mark.stroke and not mark.crisp:
            starts, steps = mark.points[:-1], np.diff(mark.points, axis=0)
            counts = np.nan_to_num(np.hypot(*steps.T) / 6).clip(1, 100).astype(int)
            shares = np.concatenate([np.zeros(0), *(np.arange(count) / count for count in counts)])
            found.append(starts.repeat(counts, 0) + shares[:, None] * steps.repeat(counts, 0))
    return np.concatenate(found)
