"""A pair of quiet axes, which turn data into marks."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, points
from animate.marks.legend import Entry, Legend
from animate.marks.lettering import LABEL, LEADING, SMALL, SMALLEST, Lettering, Paragraph, spread
from animate.marks.rulers import ROW as ROW
from animate.marks.rulers import x_ruler, y_ruler, y_ticks
from animate.style.themes import Dash, Theme

_CROWD = 2000  # more points than this are drawn as a cloud


class Tag(NamedTuple):
    """A name for the point (x, y) at which a curve ends."""

    name: str
    x: float
    y: float
    colour: str


class Plot:
    """`area` is where the data goes, and `axes` holds the grid, the ticks and the labels.

    `names` are the labels that will stand at the ends of curves: a gutter is kept for them at the
    right. `indent` is the least room for the y ticks, to line up plots one above the other.
    `views` are other y axes that the plot will be asked to show. `span` is a wider box, across
    which long labels may run.
    """

    def __init__(
        self,
        box: Box,
        theme: Theme,
        x: Axis,
        y: Axis,
        xlabel: str = "",
        ylabel: str = "",
        *,
        names: Sequence[str] = (),
        xticks: bool = True,
        yticks: bool = True,
        indent: float = 0,
        legend: Sequence[Entry] = (),
        views: Sequence[Axis] = (),
        span: Box | None = None,
    ) -> None:
        self.theme, self.x, self.y = theme, x, y
        self.letter = letter = Lettering(theme)
        self._box, span = box, span or box
        # A name seldom changes or moves from one frame to the next.
        self._paragraph = lru_cache(16)(letter.paragraph)
        self._tag = lru_cache(16)(self._draw_tag)
        self._type = SMALL if box.width > 240 else 13
        widths = (letter.width(each + "↓", bold=True) + 14 for each in names)
        gutter = min(0.4 * box.width, max(widths, default=0))
        roomy = box.height >= 120  # a low plot has no room for labels

        self.frame, top = self._head(ylabel if roomy else "", legend, span)
        bottom = ROW + 2.0 if xticks else 8
        ticks_room = box
        if xticks and xlabel and letter.width(xlabel, LABEL) + 22 < gutter:
            name = letter(xlabel, box.right, box.bottom - ROW / 2 + 2, LABEL, align=1)
            self.frame.append(name.meaning("x label"))
            ticks_room = box._replace(right=name.box.left - 6)
            xlabel = ""
        under = letter.paragraph(xlabel, span.width - gutter - 40, LABEL, height=0.4 * span.height)
        if xticks and xlabel and roomy:
            bottom += under.height + 2
        height = max(box.height - top - bottom, 4)

        ruled = (y, *views) if yticks else ()
        numbers = (label for axis in ruled for _, label in y_ticks(axis, height))
        self.indent = max(indent, *(letter.width(each, self._type) + 8 for each in numbers), 0)
        left = box.left + min(self.indent, 0.45 * box.width)
        self.area = area = Box(
            left, box.top + top, box.right - max(gutter, 8), box.top + top + height
        )
        self.clip = area.inset(-4, -4, -4, 0)

        if xticks:
            self.frame += x_ruler(letter, x, area, ticks_room, self._type)
        if xticks and xlabel and roomy:
            middle = min(area.centre[0], span.right - under.width / 2)
            lines = under.at(middle, area.bottom + ROW + 2 + under.height / 2, align=0.5)
            self.frame += [line.meaning("x label") for line in lines]
        self.ruler = y_ruler(letter, y, area, box.left, self._type) if yticks else []

    @property
    def axes(self) -> list[Mark]:
        """`ruler` is the part that depends on the y axis, and `frame` is the rest."""
        return [*self.ruler, *self.frame]

    def _head(self, ylabel: str, entries: Sequence[Entry], span: Box) -> tuple[list[Mark], float]:
        """The y label and the legend, side by side if they fit, and the height that they take."""
        box, marks = self._box, list[Mark]()
        name = self.letter.paragraph(ylabel, span.width, LABEL, height=0.4 * span.height)
        height = max(ROW, name.height) if ylabel else 0
        if ylabel:
            lines = name.at(min(box.left, span.right - name.width), box.top + height / 2)
            marks += [line.meaning("y label") for line in lines]
        legend = Legend(self.letter, entries, box.width)
        if name.width + 24 + legend.width <= box.width:
            marks += legend.at(box, align=1)
            height = max(height, legend.height)
        elif entries:
            marks += legend.at(box.inset(top=height))
            height += legend.height
        return marks, height + 10 if height else 8

    def viewing(self, y: Axis) -> Self:
        """The same area, with another y axis."""
        other = copy.copy(self)
        other.y = y
        if self.ruler:
            other.ruler = y_ruler(self.letter, y, self.area, self._box.left, self._type)
        return other

    def across(self, x: ArrayLike) -> Floats:
        return self.area.left + self.area.width * self.x.share(x)

    def down(self, y: ArrayLike) -> Floats:
        return self.area.bottom - self.area.height * self.y.share(y)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str | None = None,
        width: float = 3,
        *,
        alpha: float = 1,
        dash: Dash = None,
    ) -> Shape:
        """A curve, or one for each row of a 2-D y."""
        path = points(self.across(x), self.down(y))
        return Shape(path, colour or self.theme.fit, width, alpha=alpha, dash=dash, clip=self.clip)

    def band(
        self,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        colour: str | None = None,
        alpha: float = 0.2,
    ) -> Shape:
        """The area between two curves."""
        edges = [points(self.across(x), self.down(y)) for y in (low, high)]
        outline = np.concatenate([edges[0], edges[1][::-1]])
        return Shape(outline, fill=colour or self.theme.fit, alpha=alpha, clip=self.area)

    def dots(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str | None = None,
        radius: float = 3.5,
        *,
        alpha: float = 1,
        hollow: bool = False,
    ) -> Dots:
        """Those of the points that lie in the plot."""
        places = points(self.across(x), self.down(y))
        places = places[self.area.inset(-1, -1, -1, -1).holds(places)]
        colour = colour or self.theme.points
        if hollow:
            return Dots(places, radius, self.theme.background, colour, radius / 2, alpha)
        return Dots(places, radius, colour, alpha=alpha)

    def scatter(
        self, x: Floats, y: Floats, colour: str | None = None, hollow: bool = False
    ) -> list[Dots]:
        """Any number of points, smaller and paler as they crowd, so that a curve stands out."""
        room = np.sqrt(self.area.width * self.area.height / max(len(x), 1))
        radius = float(np.clip(0.5 * np.sqrt(room), 1.6, 4))
        if len(x) <= _CROWD:
            return [
                self.dots(x, y, colour, radius, alpha=0.85 if len(x) < 200 else 0.55, hollow=hollow)
            ]
        # One dot stands for all the points in its patch: outliers stay, and density shows as tone.
        patches = (self.across(x) // 2.5) * 2**20 + self.down(y) // 2.5
        _, first, counts = np.unique(patches, return_index=True, return_counts=True)
        tones = np.minimum(3, (4 * (counts - 1) / np.quantile(counts, 0.95)).astype(int))
        return [
            self.dots(x[first[tones == tone]], y[first[tones == tone]], colour, 1.6, alpha=alpha)
            for tone, alpha in enumerate((0.16, 0.24, 0.32, 0.4))
        ]

    def label(self, text: str, x: float, y: float, colour: str | None = None) -> Text:
        """Text that starts just right of a point, and is kept inside the plot."""
        mark = self.letter(text, float(self.across(x)) + 8, 0, colour=colour, room=self.area.width)
        mark.x = max(self.area.left, min(mark.x, self._box.right - mark.box.width))
        mark.y = float(
            np.clip(self.down(y), self.area.top + SMALL / 2, self.area.bottom - SMALL / 2)
        )
        return mark

    def ends(self, labels: Sequence[tuple[str, float, str]]) -> list[Mark]:
        """Each (name, y, colour) in the gutter, at the right-hand end of its curve."""
        return self.tags([Tag(name, self.x.high, y, colour) for name, y, colour in labels])

    def tags(self, tags: Sequence[Tag]) -> list[Mark]:
        """Each name right of its point, and clear of the rest. One that had to move gets a line.

        The name of a curve that has left the plot points to where it is.
        """
        area, names = self.area, []
        size = min(SMALL, (area.height + 4) / max(len(tags), 1) / LEADING)
        if not tags or size < SMALLEST:
            return []
        across = [min(max(float(self.across(tag.x)), area.left), area.right) for tag in tags]
        wanted = [min(max(float(self.down(tag.y)), area.top), area.bottom) for tag in tags]
        for tag, x in zip(tags, across):
            arrow = "↑" if tag.y > self.y.high else "↓" if tag.y < self.y.low else ""
            room = self._box.right - x - 13
            names.append(self._paragraph(tag.name + arrow, room, size, bold=True, lines=1))
        gap = max(name.height for name in names)
        levels = spread(wanted, gap, area.top - 4 + gap / 2, area.bottom + 4 - gap / 2)
        marks: list[Mark] = []
        for tag, name, x, start, level in zip(tags, names, across, wanted, levels):
            if abs(level - start) > 6:
                leader = Shape(points((x + 3, x + 11), (start, level)), tag.colour, 1.2)
                marks.append(leader.meaning("leader", tag.name))
            marks += self._tag(name, tag.name, x, round(2 * level) / 2, tag.colour)
        return marks

    def _draw_tag(self, name: Paragraph, key: str, x: float, y: float, colour: str) -> list[Mark]:
        halo = self.theme.background if x < self.area.right - 1 else None
        return [
            replace(line, halo=halo, role="tag", key=key) for line in name.at(x + 13, y, colour)
        ]
