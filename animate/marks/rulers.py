"""The grid lines, ticks and numbers of a plot's two axes."""

from itertools import pairwise

import numpy as np

from animate.marks.axis import Axis, Ticks
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text, rule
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
    faint, row = letter.theme.faint, area.bottom + 5 + ROW / 2
    marks: list[Mark] = [rule((area.left, area.right), area.bottom, faint).meaning("axis")]

    def numbered(ticks: Ticks) -> list[Text]:
        places = area.left + area.width * axis.share([at for at, _ in ticks])
        return [
            letter(text, x, row, size, align=0.5) for x, (_, text) in zip(places.tolist(), ticks)
        ]

    def clear(numbers: list[Text]) -> bool:
        return all(a.box.right + 12 < b.box.left for a, b in pairwise(numbers))

    counts = range(max(4, int(area.width / 62)), 0, -1)
    ticks = next(filter(clear, (numbered(axis.ticks(most)) for most in counts)), [])
    if len(ticks) < 2:  # one number gives no scale, so the outer two of a finer set are tried
        finer = numbered(axis.ticks(6))
        if len(finer) > 1 and clear([finer[0], finer[-1]]):
            ticks = [finer[0], finer[-1]]
    for tick in ticks:
        marks.append(rule(tick.x, (area.bottom, area.bottom + 4), faint).meaning("axis"))
        # A number at either end may lean inwards a little.
        lean = max(0, room.left - tick.box.left) - max(0, tick.box.right - room.right)
        if abs(lean) < 12 or len(ticks) == 2:
            number = letter(tick.text, tick.x + lean, row, size, align=0.5)
            marks.append(number.meaning("x tick"))
    return marks
