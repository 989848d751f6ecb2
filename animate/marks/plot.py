"""A pair of quiet axes, which turn data into marks."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from animate.arrays import Floats
from animate.marks.axis import Axis, Ticks
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, points, rule
from animate.marks.lettering import LABEL, SMALL, Lettering, spread
from animate.style.themes import Dash, Theme

ROW = 22  # the height of a line of labels
_CROWD = 2000  # more points than this are drawn as a cloud


class Plot:
    """`area` is where the data goes, and `axes` holds the grid, the ticks and the labels.

    `names` are the labels that will stand at the ends of curves: a gutter is kept for them at the
    right. `indent` is the least room for the y ticks, to line up plots one above the other.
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
        indent: float = 0,
    ) -> None:
        self.theme, self.x, self.y = theme, x, y
        self.letter = letter = Lettering(theme)
        self._box = box
        gutter = min(
            0.4 * box.width,
            max((letter.width(each + "↓", bold=True) + 12 for each in names), default=0),
        )
        # A short x label fits beside the ticks, and a low plot has no room for labels.
        beside = letter.width(xlabel, LABEL) + 22 < gutter
        roomy = box.height >= 120
        top = ROW + 10 if ylabel and roomy else 8
        bottom = (ROW + 2 + (ROW if xlabel and roomy and not beside else 0)) if xticks else 8
        height = max(box.height - top - bottom, 4)

        yticks = self._y_ticks(height)
        self.indent = max(indent, *(letter.width(label) + 8 for _, label in yticks), 0)
        left = box.left + min(self.indent, 0.45 * box.width)
        self.area = area = Box(
            left, box.top + top, box.right - max(gutter, 8), box.top + top + height
        )
        self._clip = area.inset(-4, -4, -4, 0)

        self.axes: list[Mark] = []
        for value, label in yticks:
            level = float(self.down(value))
            self.axes.append(rule((area.left, area.right), level, theme.grid))
            self.axes.append(letter(label, left - 8, level, align=1, room=left - 7 - box.left))
        if ylabel and roomy:
            self.axes.append(letter(ylabel, box.left, box.top + ROW / 2, LABEL, room=box.width))
        if xticks:
            self.axes += self._x_axis(xlabel if roomy or beside else "", beside)

    def _y_ticks(self, height: float) -> Ticks:
        for most in range(min(max(2, int(height / 48) + 1), 9), 12):
            if len(ticks := self.y.ticks(most)) > 1:
                break
        # A low plot shows as many of them as stand clear of each other.
        for stride in range(1, len(ticks) + 1):
            levels = self.y.share([value for value, _ in ticks[::stride]]) * height
            if (np.diff(levels) > SMALL).all():
                return ticks[::stride]
        return []

    def _x_axis(self, label: str, beside: bool) -> list[Mark]:
        area, box, row = self.area, self._box, self.area.bottom + 4 + ROW / 2
        marks: list[Mark] = [rule((area.left, area.right), area.bottom, self.theme.faint)]
        end = box.right
        if label and beside:
            marks.append(name := self.letter(label, box.right, row, LABEL, align=1))
            end = name.box.left - 6
        elif label:
            room = 2 * min(area.centre[0] - box.left, box.right - area.centre[0])
            marks.append(
                self.letter(label, area.centre[0], row + ROW - 2, LABEL, align=0.5, room=room)
            )
        for most in range(max(4, int(area.width / 62)), 0, -1):
            ticks = [
                self.letter(text, float(self.across(at)), row, align=0.5)
                for at, text in self.x.ticks(most)
            ]
            if all(a.box.right + 12 < b.box.left for a, b in pairwise(ticks)):
                break
        for tick in ticks:
            marks.append(rule(tick.x, (area.bottom, area.bottom + 4), self.theme.faint))
            # A label at either end may lean inwards a little.
            lean = max(0, box.left - tick.box.left) - max(0, tick.box.right - end)
            if abs(lean) < 12:
                tick.x += lean
                marks.append(tick)
        return marks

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
        return Shape(path, colour or self.theme.fit, width, alpha=alpha, dash=dash, clip=self._clip)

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
        low, high = np.reshape(self.area.inset(-1, -1, -1, -1), (2, 2))
        places = places[((places >= low) & (places <= high)).all(axis=1)]
        colour = colour or self.theme.points
        if hollow:
            return Dots(places, radius, self.theme.background, colour, radius / 2, alpha)
        return Dots(places, radius, colour, alpha=alpha)

    def scatter(
        self, x: Floats, y: Floats, colour: str | None = None, hollow: bool = False
    ) -> list[Dots]:
        """Any number of points, smaller and paler as they crowd, so that a curve stands out."""
        room = np.sqrt(self.area.width * self.area.height / len(x))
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

    def ends(self, labels: Sequence[tuple[str, float, str]]) -> list[Text]:
        """Each (name, y, colour) in the gutter, level with its curve's end and clear of the rest.

        The name of a curve that has left the plot points to where it is.
        """
        area = self.area
        gap = min(SMALL + 3, (area.height + 4) / max(len(labels), 1))
        if gap < 11:
            return []
        size = min(SMALL, gap - 0.5)
        wanted = self.down([y for _, y, _ in labels]).tolist()
        levels = spread(wanted, gap, area.top - 4 + gap / 2, area.bottom - gap / 2)
        room = self._box.right - area.right - 11
        arrows = ["↑" if y > self.y.high else "↓" if y < self.y.low else "" for _, y, _ in labels]
        return [
            self.letter(name + arrow, area.right + 11, level, size, colour, bold=True, room=room)
            for (name, _, colour), arrow, level in zip(labels, arrows, levels)
        ]
