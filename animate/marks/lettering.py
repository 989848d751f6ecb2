"""Text that stays inside the room that it is given."""

import math
import re

from animate.marks import glyphs
from animate.marks.kinds import Text
from animate.style.text import clean
from animate.style.themes import Theme

# Sizes in design units. At half scale, as in a 400 px column, the smallest is still legible.
TITLE, LABEL, SMALL, SMALLEST = 26, 17, 16, 13
LEADING = 1.2  # from one line to the next, in sizes

# A Latin word, or one character of a script without spaces, with marks that may not start a line.
_PIECE = re.compile(r"(?:[!-\u2e7f]+|.)[、。，．？！）」ー]* ?")


class Lettering:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme

    def width(self, text: str, size: float = SMALL, bold: bool = False) -> float:
        return size * glyphs.advance(_clean(text), bold, self.theme.font)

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
        """One line. If it is wider than `room` it shrinks, and at worst ends in an ellipsis."""
        text = _clean(text)
        if room < math.inf and (width := self.width(text, size, bold)) > room:
            size = max(min(size, SMALLEST), size * room / width - 1e-6)
            while text and self.width(text, size, bold) > room:
                text = text[:-2].rstrip() + "…" if len(text) > 1 else ""
        return Text(text, x, y, size, colour or self.theme.muted, bold, align, self.theme.font)

    def block(
        self, lines: list[str], x: float, y: float, size: float, colour: str, align: float = 0
    ) -> list[Text]:
        """Bold lines, one under another, whose middle is at y."""
        first = y - LEADING * size * (len(lines) - 1) / 2
        return [
            self(line, x, first + LEADING * size * at, size, colour, bold=True, align=align)
            for at, line in enumerate(lines)
        ]

    def wrap(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        lines = [""]
        for piece in _PIECE.findall(_clean(text)):
            for part in piece if self.width(piece, size, bold) > room else [piece]:
                if lines[-1] and self.width(lines[-1] + part, size, bold) > room:
                    lines.append("")
                lines[-1] += part
        return [line.strip() for line in lines]


def _clean(text: str) -> str:
    return text.strip() if text.isascii() and text.isprintable() else clean(text)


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
