"""The end of a lesson: its answer, and pointers at the evidence."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, rectangle
from animate.marks.lettering import LEADING, SMALL, Lettering
from animate.marks.plot import Plot
from animate.scenes.base import Placed
from animate.scenes.beats import Moment
from animate.scenes.explainers.arrows import arrow

_PAD = (7, 3)  # around a label's text, across and down
_SHORT = 6  # an arrow stops this far short of its target, which so stays in view
_SHAFT = 16  # the least length of an arrow


@dataclass(frozen=True)
class Pointer:
    """A label with an arrow to (x, y), in the units of a plot."""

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
    target = np.array([plot.across((pointer.x + until) / 2), plot.down(pointer.y)])
    if not area.inset(-2, -2, -2, -2).overlaps(Box(*target, *target)):
        return []  # the view was narrowed, and an arrow to its edge would mean something else
    marks: list[Mark] = []
    if pointer.until is not None:
        left, right = np.clip(plot.across([pointer.x, until]), area.left, area.right)
        stretch = area._replace(left=left, right=right)
        marks.append(rectangle(stretch, theme.ink, 0.07).meaning("pointed stretch"))

    size = SMALL if area.width > 200 and area.height > 90 else 13
    labels = _labels(pointer.text, size, area, letter)
    label = min(labels, key=_Surroundings(drawn, area, target).cost)

    start = label.nearest(target, inset=3)
    tip = target + _SHORT * (start - target) / (np.hypot(*(start - target)) or 1)
    shaft, head = arrow(start, tip, theme.ink, 2.2)
    ground = rectangle(label.box, theme.ink, radius=5)
    block = letter.block(label.lines, *label.box.centre, size, theme.background, align=0.5)
    marks += [shaft.meaning("pointer shaft"), head.meaning("pointer"), ground]
    return marks + [line.meaning("pointer label") for line in block]


class _Label(NamedTuple):
    lines: list[str]
    box: Box

    def nearest(self, target: Floats, inset: float = 0) -> Floats:
        """The place on the label from which an arrow starts."""
        return np.clip(target, *np.reshape(self.box.inset(inset, inset, inset, inset), (2, 2)))


def _labels(text: str, size: float, area: Box, letter: Lettering) -> Iterator[_Label]:
    """The text as wide as the area allows, and then narrower, at places all over the area."""
    widest = min(letter.width(text, size, bold=True) + 1, area.width - 2 * _PAD[0])
    for room in (widest, max(0.7 * widest, min(widest, 110))):
        lines = letter.wrap(text, size, room, bold=True)
        width = max(letter.width(line, size, bold=True) for line in lines) + 2 * _PAD[0]
        height = LEADING * size * len(lines) + 2 * _PAD[1]
        # It may stand a little over the top, where a low plot has no other room.
        for top in np.linspace(area.top - 14, area.bottom - height, 15).tolist():
            for left in np.linspace(area.left + 1, area.right + 4 - width, 11).tolist():
                yield _Label(lines, Box(left, top, left + width, top + height))


class _Surroundings:
    """What a label and its arrow should keep clear of."""

    def __init__(self, drawn: Sequence[Mark], area: Box, target: Floats) -> None:
        ink, (low, high) = _ink(drawn), np.reshape(area, (2, 2))
        self._target, self._ink = target, ink[((ink > low - 20) & (ink < high + 20)).all(axis=1)]
        texts = np.reshape([mark.box for mark in drawn if isinstance(mark, Text)], (-1, 2, 2))
        self._lows, self._highs = texts[:, 0] - 3, texts[:, 1] + 3

    def cost(self, label: _Label) -> float:
        (low, high), ink = np.reshape(label.box, (2, 2)), self._ink
        hidden_texts = ((high > self._lows) & (low < self._highs)).all(axis=1).sum()
        hidden_ink = ((ink > low - 3) & (ink < high + 3)).all(axis=1).sum()

        way = label.nearest(self._target) - self._target
        length = float(np.hypot(*way))
        along, beside = _along_and_beside(ink - self._target, way)
        crossed_ink = ((along > 2 * _SHORT) & (along < length) & (abs(beside) < 4)).sum()
        shaft = self._target + np.linspace(0.2, 1, 12)[:, None, None] * way
        crossed_texts = ((shaft > self._lows) & (shaft < self._highs)).all(axis=2).any(axis=0).sum()
        return float(
            2000 * hidden_texts
            + 150 * crossed_texts
            + 20 * max(0, _SHORT + _SHAFT - length)
            + 8 * len(label.lines)
            + 4 * hidden_ink
            + 4 * crossed_ink
            + length / 3
        )


def _along_and_beside(offsets: Floats, way: Floats) -> Floats:
    """(2, N): how far each offset goes in a direction, and how far to its side."""
    x, y = way / (np.hypot(*way) or 1)
    return np.array([(x, y), (-y, x)]) @ offsets.T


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
