"""A row of names, each after a sample of the mark that it names."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, points
from animate.marks.lettering import Lettering
from animate.style.themes import Dash

_SIZE = 15
_GAP = 16  # between entries
_SPACE = 6  # between a sample and its name


class Entry(NamedTuple):
    text: str
    sample: Shape | Dots  # around (0, 0)

    @property
    def reach(self) -> float:
        """Half the sample's width."""
        if isinstance(self.sample, Dots):
            return self.sample.radius + 1
        return float(self.sample.points[:, 0].max())


def line_entry(
    text: str, colour: str, width: float = 3, dash: Dash = None, alpha: float = 1
) -> Entry:
    return Entry(text, Shape(points((-11, 11), 0), colour, width, alpha=alpha, dash=dash))


def dot_entry(text: str, like: Dots) -> Entry:
    """With a dot in the style of others."""
    return Entry(text, replace(like, points=points(0, 0), radius=4, alpha=1, key=None))


def area_entry(text: str, colour: str, alpha: float) -> Entry:
    return Entry(text, Shape(points((-8, 8, 8, -8), (-6, -6, 6, 6)), fill=colour, alpha=alpha))


class Legend:
    """It takes as many rows as it needs to stay within `room`, and is `width` by `height`."""

    def __init__(
        self, letter: Lettering, entries: Sequence[Entry], room: float, size: float = 0
    ) -> None:
        size = size or (_SIZE if room > 400 else 13)
        self._theme = letter.theme
        self._placed = []  # each entry, with its name's lines and where it starts
        self.width = self.height = x = top = 0.0
        for entry in entries:
            lead = 2 * entry.reach + _SPACE
            name = letter.paragraph(entry.text, room - lead, size)
            if x and x + lead + name.width > room:
                x, top = 0, self.height
            height = name.height + 4
            self._placed.append((entry, name, x, top + height / 2))
            self.width = max(self.width, x + lead + name.width)
            self.height = max(self.height, top + height)
            x += lead + name.width + _GAP

    def at(self, box: Box, align: float = 0) -> list[Mark]:
        """At the top of a box: at its left with `align` 0, and at its right with 1."""
        left = box.left + align * (box.width - self.width)
        marks: list[Mark] = []
        for entry, name, x, y in self._placed:
            middle = np.array([left + x + entry.reach, box.top + y])
            sample = replace(entry.sample, points=entry.sample.points + middle)
            marks.append(sample.meaning("legend sample", entry.text))
            lines = name.at(middle[0] + entry.reach + _SPACE, middle[1], self._theme.muted)
            marks += [line.meaning("legend", entry.text) for line in lines]
        return marks
