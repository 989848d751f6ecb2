"""The end of a lesson: its answer, and pointers at the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.clip.clutter import Clutter
from animate.marks.arrows import arrow
from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.marks.lettering import LEADING, SMALL, Lettering
from animate.marks.plot import Plot
from animate.scenes.base import Placed
from animate.scenes.beats import Moment

_PAD = (7, 3)  # around a label's text, across and down
_SHORT = 6  # an arrow stops this far short of its target, which so stays in view
_SHAFT = 16  # the least length of an arrow
_LOWEST = 50  # in a lower plot a label would hide what it points at
_WRAPPED = 8  # what each line of a label costs, so that one is preferred to two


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
    if not area.overlaps(Box(*(target - 1), *(target + 1))):
        return []  # the view was narrowed, and an arrow to its edge would mean something else
    if area.height < _LOWEST:
        return []
    marks: list[Mark] = []
    if pointer.until is not None:
        left, right = np.clip(plot.across([pointer.x, until]), area.left, area.right)
        stretch = area._replace(left=left, right=right)
        marks.append(rectangle(stretch, theme.ink, 0.07).meaning("pointed stretch"))

    label = _label(pointer.text, target, area, drawn, letter)
    start = np.clip(target, *np.reshape(label.box.inset(3, 3, 3, 3), (2, 2)))
    shaft, head = arrow(start, _short_of(target, start), theme.ink, 2.2)
    ground = rectangle(label.box, theme.ink, radius=5)
    block = letter.block(label.lines, *label.box.centre, label.size, theme.background, align=0.5)
    marks += [shaft.meaning("pointer shaft"), head.meaning("pointer"), ground]
    return marks + [line.meaning("pointer label") for line in block]


class _Label(NamedTuple):
    cost: float
    lines: list[str]
    size: float
    box: Box


def _label(text: str, target: Floats, area: Box, drawn: list[Mark], letter: Lettering) -> _Label:
    """It is tried as wide as the area allows, and narrower, at places all over the area."""
    size = SMALL if area.width > 200 and area.height > 90 else 13
    widest = min(letter.width(text, size, bold=True) + 1, area.width - 2 * _PAD[0])
    clutter = Clutter(drawn, area.inset(-30, -30, -30, -30))
    labels = []
    for room in (widest, max(0.7 * widest, min(widest, 110))):
        lines = letter.wrap(text, size, room, bold=True)
        width = max(letter.width(line, size, bold=True) for line in lines) + 2 * _PAD[0]
        height = LEADING * size * len(lines) + 2 * _PAD[1]
        lefts = np.linspace(area.left + 1, area.right + 4 - width, 20)
        # It may stand a little over the top, where a low plot has no other room.
        tops = np.linspace(area.top - 14, area.bottom - height, 24)
        lows = np.stack(np.meshgrid(lefts, tops), axis=-1).reshape(-1, 2)
        highs = lows + np.array([width, height])
        costs = _costs(lows, highs, target, clutter) + _WRAPPED * len(lines)
        best = costs.argmin()
        labels.append(_Label(costs[best], lines, size, Box(*lows[best], *highs[best])))
    return min(labels)


def _costs(lows: Floats, highs: Floats, target: Floats, clutter: Clutter) -> Floats:
    """Of labels with these corners: what they hide and cross, and an arrow too long or short."""
    starts = np.clip(target, lows, highs)
    lengths = np.linalg.norm(starts - target, axis=1)
    crossed = clutter.crossed(starts, _short_of(target, starts))
    stunted = np.maximum(0, _SHORT + _SHAFT - lengths)
    return clutter.hidden(lows - 2, highs + 2) + 4 * crossed + 80 * stunted + lengths / 3


def _short_of(target: Floats, start: Floats) -> Floats:
    """Where the arrow from a start ends."""
    way = start - target
    return target + _SHORT * way / np.maximum(np.linalg.norm(way, axis=-1, keepdims=True), 1e-9)
