"""Letters that tie some units' tiles to their lines on the board."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark
from animate.marks.lettering import Lettering
from animate.model.state import State
from animate.scenes.planes.cuts import Cut, Point
from animate.scenes.planes.lines import Lines

_ALPHABET = "ABCDEFGH"  # so few units get a letter each
_CHOSEN = 5  # of more, up to this many of the larger half do
_RADIUS = 8.5
_APART = 0.16  # lines whose ends are nearer than this share of the board's height look like one


class Letters:
    """`names` has the letter of each unit that wears one, by its position among the lines."""

    def __init__(
        self, letter: Lettering, lines: Lines, cells: Sequence[Box], room: Box, end: State
    ) -> None:
        """On the board they stay within `room`. They are chosen by the lines at the `end`."""
        self._letter, self._lines, self._room = letter, lines, room
        chosen = list(range(len(cells)))
        if len(cells) > len(_ALPHABET):
            larger = lines.cuts(end)[: len(cells) // 2]
            chosen = _distinct(larger, _APART * lines.area.height)[:_CHOSEN]
        self.names = dict(zip(chosen, _ALPHABET))
        self.on_tiles = self._tags(
            {at: (cells[at].left + 7, cells[at].top + 7) for at in self.names}
        )

    def on_lines(self, cuts: Sequence[Cut]) -> list[Mark]:
        """For the first of the lines, or all. Each is as near one end as the others allow."""
        places: dict[int, Point] = {}
        for at in self.names:
            if at < len(cuts) and (free := _free(cuts[at].line(), self._room, places.values())):
                places[at] = free
        return self._tags(places)

    def _tags(self, places: dict[int, Point]) -> list[Mark]:
        """Each letter in a small disc."""
        if not places:
            return []
        theme, keys = self._letter.theme, self._lines.keys
        discs = Dots(np.array([*places.values()]), _RADIUS, theme.background, theme.muted)
        marks: list[Mark] = [discs.meaning("disc", [keys[at] for at in places])]
        for at, place in places.items():
            text = self._letter(self.names[at], *place, 13, theme.ink, bold=True, align=0.5)
            marks.append(text.meaning("letter", keys[at]))
        return marks


def _distinct(cuts: Sequence[Cut], apart: float) -> list[int]:
    """The positions of the lines that repeat no earlier one. Trained units often share a line."""
    kept: dict[int, list[Point]] = {}
    for at, cut in enumerate(cuts):
        ends = cut.line()
        if ends and all(_distance(ends, other) > apart for other in kept.values()):
            kept[at] = ends
    return list(kept)


def _distance(ends: Sequence[Point], others: Sequence[Point]) -> float:
    """Between the ends of two lines, whichever way round they run."""
    return min(max(map(math.dist, ends, way)) for way in (others, others[::-1]))


def _free(ends: Sequence[Point], area: Box, taken: Collection[Point]) -> Point | None:
    """The first place along a line where a letter is inside the area, and clear of the others."""
    if not ends:
        return None
    (x0, y0), (x1, y1) = ends
    inside, length = area.inset(10, 10, 10, 10), math.dist(*ends)
    for distance in range(10, int(length), 2):
        x, y = x0 + (x1 - x0) * distance / length, y0 + (y1 - y0) * distance / length
        if not (inside.left <= x <= inside.right and inside.top <= y <= inside.bottom):
            continue
        if all(math.dist((x, y), other) >= 2 * _RADIUS + 2 for other in taken):
            return x, y
    return None
