"""A grid of tiles: each shows one unit of the last hidden layer, over its weight."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text, Unit, points
from animate.marks.lettering import SMALLEST, Lettering
from animate.model.state import State
from animate.scenes.base import sparse
from animate.scenes.planes.hidden import Hidden, favourites, heft, last_weights, telling
from animate.scenes.planes.inks import Inks
from animate.scenes.planes.maps import Ramp, Response, bars, grounds, maps_for
from animate.scenes.planes.subject import Subject
from animate.style.numbers import figure, typeset

LETTERS = "ABCDEFGH"

ALL, SOME = 64, 20  # of more units than the first, as many as the second are shown
_LEAST = 22  # the side of a map that can still be read
_FOOTER = 18
_DEPTHS = (0.13, 0.28, 0.44, 0.6)  # of the class's colour in each tone of the strongest unit
_STEPS = 4  # strengths come in so many steps, so that a GIF needs few colours


def _grid(box: Box, count: int, footer: float) -> list[Box]:
    """The largest maps that fit, not far from square, each with room for a footer under it."""
    gap = 7 if count <= 30 and box.width > 260 else 3
    below = footer + gap // 2 if footer else gap

    def size(columns: int) -> tuple[float, float]:
        width = (box.width + gap) / columns - gap
        height = (box.height + below - footer) / math.ceil(count / columns) - below
        return max(1, min(width, 1.5 * height, 240)), max(1, min(height, 1.1 * width, 200))

    def merit(columns: int) -> float:
        return math.prod(size(columns)) * (0.8 if count % columns else 1)

    columns = max(range(1, count + 1), key=merit)
    width, height = map(math.floor, size(columns))
    cells = []
    for at in range(count):
        left = round(box.left) + at % columns * (width + gap)
        top = round(box.top) + at // columns * (height + below)
        cells.append(Box(left, top, left + width, top + height))
    return cells


def shown_count(count: int, box: Box) -> int:
    """All the units if they fit, or else as many of the largest as do."""
    for shown in (count if count <= ALL else SOME, SOME, 12, 6):
        if shown <= count and _grid(box, shown, 0)[0].height >= _LEAST:
            return shown
    return min(count, 4)


def _tones(inks: Inks) -> dict[tuple[int, float], list[str]]:
    """The tones of a map, for each class and strength."""
    return {
        (side, strength): [
            inks.tint(side, (0.25 + 0.75 * strength) * depth, inks.neutral) for depth in _DEPTHS
        ]
        for side in range(len(inks.colours))
        for strength in (np.arange(1, _STEPS + 1) / _STEPS).tolist()
    }


class Tiles:
    """A map is in the colour of the class that its unit favours, deeper for a larger weight."""

    def __init__(
        self,
        subject: Subject,
        hidden: Hidden,
        box: Box,
        limits: Mapping[str, Axis],
        named: bool,
        count: int,
    ) -> None:
        """With `named`, the first tiles wear letters."""
        self._subject, self._hidden = subject, hidden
        self._letter, run = Lettering(subject.inks.theme), subject.run
        self.units = hidden.order[:count]
        self.keys = [hidden.key(unit) for unit in self.units.tolist()]
        self.cells = _grid(box, len(self.units), _FOOTER)
        widest = 42 if run.task.outputs == 1 else 3 * run.task.outputs  # a number, or bars
        footed = self.cells[0].width >= widest and self.cells[0].height >= 26
        if not footed:
            self.cells = _grid(box, len(self.units), 0)
        self.footer = _FOOTER if footed else 0
        self.bottom = self.cells[-1].bottom + self.footer
        self._maps = maps_for(subject, limits, self.cells[0].width)

        self._places = max(0, 1 - math.floor(math.log10(hidden.largest / 2)))
        self._heaviest = float(self._loads(self.respond(telling(run)), telling(run)).max()) or 1
        self.letters = ""
        if named and self.cells[0].height >= 30:
            self.letters = LETTERS[: hidden.count if hidden.count <= len(LETTERS) else 4]
        self._tones = _tones(subject.inks)
        self.still = grounds(self.cells, self.keys, subject.inks.neutral)
        self.over = [*self._silhouettes(limits)]
        self._weight = lru_cache(4 * len(self.units))(self._weight_mark)  # most stay for a while
        for letter, cell, key in zip(self.letters, self.cells, self.keys):
            self.over += tag(self._letter, letter, cell.left + 11, cell.top + 11, key)

    def respond(self, state: State) -> Response:
        return self._maps.respond(state, self._hidden.layer, self.units)

    def _loads(self, response: Response, state: State) -> Floats:
        return heft(last_weights(state)[0][self.units]) * response.reach

    def strengths(self, response: Response, state: State) -> Floats:
        """Each unit's largest effect on the outputs, from 0 to 1 of the trained units' largest."""
        shares = self._loads(response, state) / self._heaviest
        return np.ceil(_STEPS * shares).clip(1, _STEPS) / _STEPS

    def maps(self, response: Response, state: State) -> list[Mark]:
        return self._maps.draw(self.cells, response, self._ramps(response, state))

    def moved(self, at: int, place: Box, state: State) -> list[Mark]:
        """One tile's map, in another place."""
        ramp = self._ramps(self.respond(state), state)[at]
        alone = self._maps.respond(state, self._hidden.layer, self.units[at : at + 1])
        return self._maps.draw([place], alone, [ramp])

    def _ramps(self, response: Response, state: State) -> list[Ramp]:
        sides = favourites(last_weights(state)[0][self.units])
        return [
            Ramp(self._tones[most, strength], self._tones[least, strength])
            for most, least, strength in zip(*sides, self.strengths(response, state).tolist())
        ]

    def footers(self, state: State) -> list[Mark]:
        """One weight is written. A weight for each class is a row of bars."""
        if not self.footer:
            return []
        weights, theme = last_weights(state)[0][self.units], self._letter.theme
        if weights.shape[1] > 1:
            zeros = np.array([cell.bottom + 1 + _FOOTER / 2 for cell in self.cells])
            heights = (_FOOTER / 2 - 0.5) * np.clip(weights / self._hidden.largest, -1, 1)
            ends = [(cell.left + 2, cell.right - 2) for cell in self.cells]
            rules = Shape(points(ends, zeros[:, None] + (0, 0)), theme.faint, 1, crisp=True)
            colours = self._subject.inks.colours
            return [rules, *bars(self.cells, zeros, heights, colours, "weight", self.keys)]
        texts = map(self.written, weights[:, 0].tolist())
        return [self._weight(at, text) for at, text in enumerate(texts)]

    def _weight_mark(self, at: int, weight: str) -> Mark:
        cell, letter = self.cells[at], self._letter
        size, text = max(SMALLEST, min(15, cell.width / 4.2)), "× " + weight
        if not letter.fits(text, cell.width + 4):
            text = weight
        x, y = cell.centre[0], cell.bottom + 8.5
        mark = letter(text, x, y, size, letter.theme.ink, align=0.5, room=cell.width + 4)
        return mark.meaning("weight", self.keys[at])

    def written(self, weight: float) -> str:
        """To the same decimal places all along, so that digits stand still, unless none is left."""
        rounded = round(weight, self._places)
        if self._places <= 3 and 0 < abs(rounded) < min(1e4, 100 * self._hidden.largest):
            return typeset(f"{rounded:,.{self._places}f}")
        if self._places <= 3 and not rounded:
            return figure(round(weight, self._places + 2), 1)
        return figure(weight, 2)

    def _silhouettes(self, limits: Mapping[str, Axis]) -> Sequence[Mark]:
        """Some of the points, faintly, so that a unit's line can be placed among them."""
        subject, cell = self._subject, self.cells[0]
        if subject.inputs != 2 or cell.height < 64 or not subject.classes:
            return []
        x = subject.rows.x[np.argsort(subject.rows.y, kind="stable")]
        x = x[sparse(len(x), int(cell.width * cell.height / 50))]
        shares = np.column_stack([limits["x"].share(x[:, 0]), 1 - limits["y"].share(x[:, 1])])
        shares = shares[((shares > 0) & (shares < 1)).all(axis=1)]
        places = np.array(self.cells)[:, None, :2] + shares * (cell.width, cell.height)
        radius = float(np.clip(cell.height / 70 * (60 / max(len(x), 1)) ** 0.25, 0.9, 3))
        ink = self._letter.theme.ink
        return [Dots(places.reshape(-1, 2), radius, ink, alpha=0.28, role="silhouette")]


def tag(letter: Lettering, text: str, x: float, y: float, key: Unit) -> list[Mark]:
    """A unit's letter in a small disc. It looks the same on the unit's tile and on its line."""
    theme = letter.theme
    disc = Dots(np.array([(x, y)]), 8.5, theme.background, theme.muted, role="letter", key=key)
    name = Text(text, x, y, 13, theme.ink, True, 0.5, theme.font, role="letter", key=key)
    return [disc, name]
