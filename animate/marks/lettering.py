"""Text that stays inside the room that it is given, and is never cut."""

import math
from dataclasses import dataclass

from animate.marks import glyphs, wrapping
from animate.marks.box import Box
from animate.marks.kinds import Text
from animate.style.text import clean
from animate.style.themes import Theme

# Sizes in design units. On a phone a unit is a pixel, and nothing smaller than this can be read.
TITLE, LABEL, SMALL, SMALLEST = 26, 17, 16, 12
LEADING = 1.2  # from one line to the next, in sizes


@dataclass(frozen=True, eq=False)
class Paragraph:
    """Text broken into lines. Keep `width` by `height` free for it, and then place it."""

    letter: "Lettering"
    lines: list[str]
    size: float
    bold: bool

    @property
    def width(self) -> float:
        return max(self.letter.width(line, self.size, self.bold) for line in self.lines)

    @property
    def height(self) -> float:
        return LEADING * self.size * len(self.lines)

    def at(self, x: float, y: float, colour: str | None = None, align: float = 0) -> list[Text]:
        """A mark for each line. y is the middle of them all."""
        pitch = LEADING * self.size
        first = y - (self.height - pitch) / 2
        return [
            self.letter(line, x, first + pitch * at, self.size, colour, bold=self.bold, align=align)
            for at, line in enumerate(self.lines)
        ]


class Lettering:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def width(self, text: str, size: float = SMALL, bold: bool = False) -> float:
        return size * glyphs.advance(clean(text), bold, self.theme.font)

    def __call__(
        self,
        text: str,
        x: float,
        y: float,
        size: float = SMALL,
        colour: str | None = None,
        *,
        bold: bool = False,
        align: float = 0,
        room: float = math.inf,
    ) -> Text:
        """One line, which shrinks to fit `room`. Text of any length needs a `paragraph`."""
        if room < math.inf and (width := self.width(text, size, bold)) > max(room, 1):
            size *= max(room, 1) / width - 1e-9
        colour = colour or self.theme.muted
        return Text(clean(text), x, y, size, colour, bold, align, self.theme.font)

    def fits(self, text: str, room: float, bold: bool = False) -> bool:
        """Whether one line in this room could still be read."""
        return self.width(text, SMALLEST, bold) <= room

    def paragraph(
        self,
        text: str,
        room: float,
        size: float = SMALL,
        *,
        bold: bool = False,
        lines: int = 2,
        height: float = math.inf,
    ) -> Paragraph:
        """Text no wider than `room`, in the largest type up to `size` that takes so many `lines`.

        At the smallest size it takes as many lines as it needs. It goes below that size only if
        nothing else keeps it within `height`.
        """
        room, whole = max(room, 1), self.width(text, size, bold)
        if whole <= room / 0.9:  # a little smaller reads better than broken
            snug = min(size, size * room / whole - 1e-9) if whole else size
            if snug >= min(size, SMALLEST) and LEADING * snug <= height:
                return Paragraph(self, [clean(text)], snug, bold)
        while True:
            found = Paragraph(self, self.wrap(text, size, room, bold), size, bold)
            broken = self.width(wrapping.longest_word(clean(text)), size, bold) > room
            neat = len(found.lines) <= lines and not broken
            if size < 1 or (found.height <= height and (neat or size <= SMALLEST)):
                return found
            size = max(size - 1, SMALLEST) if size > SMALLEST else 0.9 * size

    def inside(
        self,
        text: str,
        box: Box,
        size: float = SMALL,
        colour: str | None = None,
        *,
        bold: bool = False,
        align: float = 0,
    ) -> list[Text]:
        """Text wrapped and shrunk into a box, level with its middle."""
        lines = max(1, int(box.height / (LEADING * SMALLEST)))
        found = self.paragraph(text, box.width, size, bold=bold, lines=lines, height=box.height)
        return found.at(box.left + align * box.width, box.centre[1], colour, align)

    def block(
        self, lines: list[str], x: float, y: float, size: float, colour: str, align: float = 0
    ) -> list[Text]:
        """Bold lines, one under another, whose middle is at y."""
        return Paragraph(self, lines, size, bold=True).at(x, y, colour, align)

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """As few lines as fit the room, of about equal length."""
        return wrapping.wrap(clean(text), room, lambda part: self.width(part, size, bold))


def spread(wanted: list[float], gap: float, low: float, high: float) -> list[float]:
    """Places near the wanted ones, in the same order, `gap` apart and from `low` to `high`."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    clusters: list[list[float]] = []  # each holds where its members would have it start
    for rank, at in enumerate(order):
        clusters.append([min(max(wanted[at], low), high) - rank * gap])
        while len(clusters) > 1 and _mean(clusters[-2]) > _mean(clusters[-1]):
            clusters[-2:] = [clusters[-2] + clusters[-1]]
    last = high - gap * (len(wanted) - 1)
    starts = [min(max(_mean(each), low), last) for each in clusters for _ in each]
    return [starts[rank] + rank * gap for rank in map(order.index, range(len(wanted)))]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)
