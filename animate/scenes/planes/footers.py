"""Under each tile, its unit's weight: one number, or a bar for each class."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Unit, points
from animate.marks.lettering import SMALLEST, Lettering
from animate.scenes.planes.inks import Inks
from animate.scenes.planes.maps import bars
from animate.style.numbers import figure, typeset

HEIGHT = 18


def has_room(cell: Box, outputs: int) -> bool:
    """Whether a tile is large enough to have a footer."""
    return cell.width >= (40 if outputs == 1 else 3 * outputs) and cell.height >= 26


def written(weight: float, largest: float) -> str:
    """To the decimal places of the `largest` trained weight, so that its digits stand still."""
    places = max(0, 1 - math.floor(math.log10(largest / 2)))
    rounded = round(weight, places)
    if places <= 3 and not rounded:  # it would have no digit left
        return figure(round(weight, places + 2), 1)
    if places <= 3 and abs(rounded) < 1e5:
        blown_up = abs(rounded) > 100 * largest
        return figure(weight, 2) if blown_up else typeset(f"{rounded:,.{places}f}")
    return typeset(f"{weight:.1e}") if weight else "0"


class Footers:
    def __init__(
        self, inks: Inks, cells: Sequence[Box], keys: Sequence[Unit], largest: float
    ) -> None:
        self._inks, self._cells, self._keys, self._largest = inks, cells, keys, largest
        self._letter = Lettering(inks.theme)
        self._number = lru_cache(4 * len(cells))(self._new_number)  # most stay for a while

    def draw(self, weights: Floats) -> list[Mark]:
        """`weights` (tiles, K) join each unit to the outputs."""
        if weights.shape[1] > 1:
            return self._bars(weights)
        texts = (written(weight, self._largest) for weight in weights[:, 0].tolist())
        return [self._number(at, text) for at, text in enumerate(texts)]

    def _new_number(self, at: int, weight: str) -> Mark:
        cell, letter = self._cells[at], self._letter
        room, size = cell.width + 4, max(SMALLEST, min(15, cell.width / 4.2))
        text = f"× {weight}" if letter.fits(f"× {weight}", room) else weight
        x, y = cell.centre[0], cell.bottom + 8
        mark = letter(text, x, y, size, letter.theme.ink, align=0.5, room=room)
        return mark.meaning("weight", self._keys[at])

    def _bars(self, weights: Floats) -> list[Mark]:
        cells, inks = self._cells, self._inks
        zeros = np.array([cell.bottom + 1 + HEIGHT / 2 for cell in cells])
        heights = (HEIGHT / 2 - 0.5) * np.clip(weights / self._largest, -1, 1)
        ends = [(cell.left + 2, cell.right - 2) for cell in cells]
        rules = Shape(points(ends, zeros[:, None]), inks.theme.faint, 1, crisp=True)
        return [rules, *bars(cells, zeros, heights, inks.bars, "weight", self._keys)]
