"""A reel's marks as rows of whole numbers, which paint.js turns into SVG elements.

A row is (style, link, a, b, c). For a shape or dots, a, b and c are the columns that hold its x,
its y and the lengths of its lines. For text they are its words, its x and its y.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from animate.formats.player.links import NO_LINK, Link, link
from animate.formats.player.packing import Columns, Table
from animate.formats.reel import Reel
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, Weight
from animate.painters import svg
from animate.painters.colours import hex_colour
from animate.painters.paths import Lines, lines_of, split
from animate.painters.webfonts import WebFonts
from animate.style.themes import Theme

PLACES = 1  # of decimals: a tenth of a design unit is a quarter of a pixel at 1080p
LAYERS = 32  # the most elements that a set of dots takes
_STEPS = 10**PLACES

Row = tuple[int, int, int, int, int]


class Style(NamedTuple):
    element: str
    attributes: tuple[tuple[str, str], ...]
    stamp: str = ""  # the outline of a dot
    emphasis: str = ""  # CSS for when it is lit


class Stock:
    """What the wide layout and the narrow one both draw on."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.fonts = WebFonts(theme.font)
        self.columns = Columns()
        self.styles = Table[Style]()
        self.words = Table[str]()
        self.links = Table[Link]()
        self.links.number(NO_LINK)
        self.clips: dict[Box, None] = {}
        self._texts: dict[tuple[object, ...], list[tuple[int, int]]] = {}

    def rows(self, mark: Mark) -> list[Row]:
        if isinstance(mark, Text):
            number = self.links.number(link(mark.run, mark.key))
            x, y = (round(_STEPS * each) for each in svg.baseline(mark))
            return [(style, number, words, x, y) for style, words in self._text(mark)]
        if isinstance(mark, Shape) and mark.clip:
            self.clips[mark.clip] = None
        rows: list[Row] = []
        for linked, lines in _by_link(mark):
            x, y = np.rint(lines.points.T * _STEPS).astype(np.int32)
            a, b, c = map(self.columns.number, (x, y, np.array(lines.counts, np.int32)))
            style = rows[0][0] if rows else self._style(mark)
            rows.append((style, self.links.number(linked), a, b, c))
        return rows

    def _text(self, text: Text) -> list[tuple[int, int]]:
        """The style and the words of each of its elements."""
        key = (text.text, text.size, text.colour, text.bold, text.align, text.alpha, text.halo)
        if key not in self._texts:
            self.fonts.add(text.text, text.bold, text.font)
            self._texts[key] = [
                (self.styles.number(Style("text", tuple(said.items()))), self.words.number(words))
                for said, words in svg.lettering(text)
            ]
        return self._texts[key]

    def _style(self, mark: Shape | Dots) -> int:
        attributes = tuple(svg.style(mark).items())
        if isinstance(mark, Dots):
            return self.styles.number(Style("g", attributes, stamp=svg.stamp(mark)))
        return self.styles.number(Style("path", attributes, emphasis=_emphasis(mark, self.theme)))


def frames(reel: Reel, stock: Stock) -> Iterator[list[int]]:
    """Each frame's rows, as differences from those of the frame before, which mostly repeat."""
    known: dict[int, tuple[Mark, list[Row]]] = {}  # holding a mark keeps its id its own
    before: list[int] = []
    for frame in range(len(reel)):
        marks = reel.moving(frame)
        known = {id(mark): known.get(id(mark)) or (mark, stock.rows(mark)) for mark in marks}
        now = [value for mark in marks for row in known[id(mark)][1] for value in row]
        yield [a - b for a, b in zip(now, before)] + now[len(before) :]
        before = now


def still(marks: Sequence[Mark], stock: Stock) -> list[int]:
    return [value for mark in marks for row in stock.rows(mark) for value in row]


def tables(stock: Stock) -> dict[str, Any]:
    return {
        "styles": list(stock.styles.numbers),
        "words": list(stock.words.numbers),
        "lengths": stock.columns.lengths,
        "steps": _STEPS,
        "layers": LAYERS,
    }


def _by_link(mark: Shape | Dots) -> list[tuple[Link, Lines]]:
    """A mark whose lines or dots belong to different units comes apart, so that one can be lit."""
    lines = lines_of(mark)
    if not lines.counts:
        return []
    if not isinstance(mark.key, list):
        return [(link(mark.run, mark.key), lines)]
    whole = link(mark.run, None)
    if mark.key and link(mark.run, mark.key[0]) != whole:
        parts = split(
            lines._replace(counts=[1] * len(lines.points)) if isinstance(mark, Dots) else lines
        )
        if len(parts) == len(mark.key):
            return [(link(mark.run, key), part) for key, part in zip(mark.key, parts)]
    return [(whole, lines)]


def _emphasis(shape: Shape, theme: Theme) -> str:
    """A lit line is no longer pale. It is thicker too, unless its width shows a weight."""
    if not shape.stroke or shape.fill or shape.crisp:
        return ""
    colour = theme.ink if shape.stroke in (theme.faint, theme.muted) else shape.stroke
    keys = shape.key if isinstance(shape.key, list) else [shape.key]
    edge = any(isinstance(key, Weight) for key in keys)
    width = shape.width if edge else max(shape.width + 0.8, 2.4)
    return f"stroke:{hex_colour(colour)};stroke-width:{width:.1f}px;stroke-opacity:1"
