"""Letters that tie some units' tiles to their lines on the board."""

import math
from collections.abc import Sequence

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Unit, points
from animate.marks.lettering import Lettering
from animate.model.state import State
from animate.scenes.planes.cuts import Cut, Point
from animate.scenes.planes.lines import Lines

_ALPHABET = "ABCDEFGH"  # so few units get a letter each
_CHOSEN = 5  # and of more, up to this many do
_RADIUS = 8.5
_APART = 0.16  # lines whose ends are nearer than this share of the board's height look like one


class Letters:
    """`names` has the letter of each unit that wears one, by its position among the lines."""

    def __init__(self, letter: Lettering, lines: Lines, cells: Sequence[Box], end: State) -> None:
        self._letter, self._lines = letter, lines
        chosen = list(range(len(cells)))
        if len(cells) > len(_ALPHABET):
            chosen = _distinct(lines.cuts(end), _APART * lines.area.height)[:_CHOSEN]
        self.names = dict(zip(chosen, _ALPHABET))
        self.on_tiles: list[Mark] = []
        for at, name in self.names.items():
            corner = cells[at].left + 7, cells[at].top + 7
            self.on_tiles += self._tag(name, corner, lines.keys[at])

    def on_lines(self, cuts: Sequence[Cut]) -> list[Mark]:
        """For the first of the lines, or all. Each is as near one end as the others allow."""
        marks: list[Mark] = []
        taken: list[Point] = []
        for at, name in self.names.items():
            if at < len(cuts) and (place := _free(cuts[at].line(), self._lines.area, taken)):
                taken.append(place)
                marks += self._tag(name, place, self._lines.keys[at])
        return marks

    def _tag(self, name: str, place: Point, key: Unit) -> list[Mark]:
        theme = self._letter.theme
        disc = Dots(points(*place), _RADIUS, theme.background, theme.muted)
        text = self._letter(name, *place, 13, theme.ink, bold=True, align=0.5)
        return [disc.meaning("letter", key), text.meaning("letter", key)]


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


def _free(ends: Sequence[Point], area: Box, taken: Sequence[Point]) -> Point | None:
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
