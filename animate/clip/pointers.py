"""The end of a lesson: its answer, and pointers at the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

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
    left, right = np.clip(plot.across([pointer.x, until]), area.left, area.right)
    target = np.array([(left + right) / 2, np.clip(plot.down(pointer.y), area.top, area.bottom)])
    marks: list[Mark] = []
    if pointer.until is not None:
        stretch = area._replace(left=left, right=right)
        marks.append(rectangle(stretch, theme.ink, 0.07).meaning("pointed stretch"))

    size = SMALL if area.width > 200 and area.height > 90 else 13
    lines = letter.wrap(pointer.text, size, min(260, area.width - 2 * _PAD[0]), bold=True)
    width = max(letter.width(line, size, bold=True) for line in lines)
    half = np.array([width, LEADING * size * len(lines)]) / 2 + _PAD
    centre = _clearest_place(area, half, target, drawn)

    start = np.clip(target, centre - half + 3, centre + half - 3)
    tip = target + _SHORT * (start - target) / (np.hypot(*(start - target)) or 1)
    shaft, head = arrow(start, tip, theme.ink, 2.2)
    label = rectangle(Box(*(centre - half), *(centre + half)), theme.ink, radius=5)
    block = letter.block(lines, *centre, size, theme.background, align=0.5)
    marks += [shaft.meaning("pointer shaft"), head.meaning("pointer"), label]
    return marks + [line.meaning("pointer label") for line in block]


def _clearest_place(area: Box, half: Floats, target: Floats, drawn: Sequence[Mark]) -> Floats:
    """The centre of a label of this half size, near its target and clear of what is drawn."""
    ink = _ink(drawn)
    ink = ink[(np.abs(ink - area.centre) < (area.width / 2 + 20, area.height / 2 + 20)).all(axis=1)]
    texts = np.reshape([mark.box for mark in drawn if isinstance(mark, Text)], (-1, 2, 2))
    lows, highs = texts[:, 0] - 2, texts[:, 1] + 2

    def cost(centre: Floats) -> float:
        start = np.clip(target, centre - half, centre + half)
        length = float(np.hypot(*(start - target)))
        shaft = np.linspace(start, target, 8)[:-1, None]
        hidden_texts = ((centre + half > lows) & (centre - half < highs)).all(axis=1).sum()
        crossed_texts = ((shaft > lows) & (shaft < highs)).all(axis=2).any(axis=0).sum()
        hidden_ink = (np.abs(ink - centre) < half + 3).all(axis=1).sum()
        crossed_ink = (np.abs(ink - shaft[:-1]) < 4).all(axis=2).sum()
        too_near = max(0, _SHORT + _SHAFT - length)
        return float(
            2000 * hidden_texts
            + 150 * crossed_texts
            + 20 * too_near
            + 4 * hidden_ink
            + crossed_ink
            + length / 4
        )

    # A label may stand a little over the edges, where a low plot has no other room.
    across = np.linspace(area.left + half[0] + 1, area.right - half[0] + 4, 13)
    down = np.linspace(area.top + half[1] - 12, area.bottom - half[1], 15)
    return min((np.array([x, y]) for x in across for y in down), key=cost)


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
