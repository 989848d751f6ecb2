"""A filmstrip: six telling moments on one page, in type that can be read on paper."""

from itertools import pairwise

import numpy as np

from animate.clip.canvas import MARGINS, Sheet
from animate.clip.header import fit_title
from animate.marks.box import Box
from animate.marks.kinds import rule
from animate.marks.lettering import LABEL, LEADING
from animate.marks.plot import ROW
from animate.recording import pace
from animate.scenes.base import Scene
from animate.style.sizes import Size

MOMENTS = 6
_GAP = 24


def moments(scene: Scene) -> list[int]:
    """The first and last positions, and others at even steps of how far the curves have moved."""
    steps = [pace.distance(a, b) for a, b in pairwise(scene.curves())]
    return pace.spread(np.cumsum([0, *steps]), scene.steps, MOMENTS)


def filmstrip(scene: Scene, title: str) -> Sheet:
    letter, theme, (left, top, right, bottom) = scene.letter, scene.theme, MARGINS
    positions = moments(scene)
    columns, width, height = (3, 290, 240) if scene.compact else (2, 670, 390)
    scene.labelled = not scene.compact
    across = columns * (width + _GAP) - _GAP
    size, lines = fit_title(letter, title, across, tall=True)
    start = top + LEADING * size * len(lines) + 16
    down = -(-len(positions) // columns) * (height + _GAP) - _GAP
    sheet = Sheet(
        Size.unscaled(left + across + right, round(start + down + bottom)), theme.background
    )
    sheet.still += letter.block(lines, left, (top + start - 16) / 2, size, theme.ink)

    for at, position in enumerate(positions):
        x, y = left + at % columns * (width + _GAP), start + at // columns * (height + _GAP)
        cell, room = Box(x, y, x + width, y + height), float(width)
        for align, reading in enumerate(scene.readings(position)):
            colour = theme.muted if align else theme.ink
            text = letter(
                " ".join(reading),
                x + align * width,
                y + ROW / 2,
                LABEL,
                colour,
                bold=not align,
                align=align,
                room=room,
            )
            room -= text.box.width + 10
            sheet.still.append(text)
        sheet.still.append(rule((cell.left, cell.right), y + ROW + 2, theme.faint))
        sheet.still += [*scene.place(cell.inset(top=ROW + 10)), *scene.moving(position)]
    return sheet
