"""The grid lines, ticks and numbers of a plot's two axes."""

from itertools import pairwise

import numpy as np

from animate.marks.axis import Axis, Ticks
from animate.marks.box import Box
from animate.marks.kinds import Mark, rule
from animate.marks.lettering import SMALL, Lettering

ROW = 22  # the height of a line of labels


def y_ticks(axis: Axis, height: float) -> Ticks:
    for most in range(min(max(2, int(height / 48) + 1), 9), 12):
        if len(ticks := axis.ticks(most)) > 1:
            break
    # A low plot shows as many of them as stand clear of each other.
    for stride in range(1, len(ticks) + 1):
        levels = axis.share([value for value, _ in ticks[::stride]]) * height
        if (np.diff(levels) > SMALL).all():
            return ticks[::stride]
    return []


def y_ruler(letter: Lettering, axis: Axis, area: Box, left: float, size: float) -> list[Mark]:
    """Lines across the area, and their numbers between it and `left`."""
    marks: list[Mark] = []
    for value, label in y_ticks(axis, area.height):
        level = float(area.bottom - area.height * axis.share(value))
        marks.append(rule((area.left, area.right), level, letter.theme.grid).meaning("grid"))
        number = letter(label, area.left - 8, level, size, align=1, room=area.left - 7 - left)
        marks.append(number.meaning("y tick"))
    return marks


def x_ruler(letter: Lettering, axis: Axis, area: Box, room: Box, size: float) -> list[Mark]:
    """A line under the area, with numbers that stay between the sides of `room`."""
    faint, row = letter.theme.faint, area.bottom + 4 + ROW / 2
    marks: list[Mark] = [rule((area.left, area.right), area.bottom, faint).meaning("axis")]
    for most in range(max(4, int(area.width / 62)), 0, -1):
        ticks = [
            letter(text, float(area.left + area.width * axis.share(at)), row, size, align=0.5)
            for at, text in axis.ticks(most)
        ]
        if all(a.box.right + 12 < b.box.left for a, b in pairwise(ticks)):
            break
    for tick in ticks:
        marks.append(rule(tick.x, (area.bottom, area.bottom + 4), faint).meaning("axis"))
        # A number at either end may lean inwards a little.
        lean = max(0, room.left - tick.box.left) - max(0, tick.box.right - room.right)
        if abs(lean) < 12:
            number = letter(tick.text, tick.x + lean, row, size, align=0.5)
            marks.append(number.meaning("x tick"))
    return marks
