"""The rows of the data that pictures mark one by one, and their dots."""

from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark
from animate.marks.markers import Marker
from animate.model.run import Run
from animate.model.state import State
from animate.model.tasks import Classification
from animate.scenes.planes.inks import Inks

_STRIDES = 1.324718 ** np.array([[-1], [-2]])  # steps that fill a square evenly and never repeat


class Rows:
    """The M marked rows: the training ones, and then the held-out ones."""

    def __init__(self, run: Run) -> None:
        data, self._task = run.data, run.task
        self.x: Floats = data.x[run.marked]
        self.y: Floats = data.y[run.marked]
        self.total = len(data.y)
        if data.holdout_x is not None and data.holdout_y is not None:
            self.x = np.concatenate([self.x, data.holdout_x[run.holdout_marked]])
            self.y = np.concatenate([self.y, data.holdout_y[run.holdout_marked]])
            self.total += len(data.holdout_y)
        self.held = np.arange(len(self.y)) >= len(run.marked)

    def outputs(self, state: State) -> Floats:
        """The raw outputs (M, K)."""
        return np.concatenate([state.points, state.holdout_points])

    def wrong(self, outputs: Floats) -> Ints:
        """The positions of the rows that these outputs give the wrong class."""
        if not isinstance(self._task, Classification):
            return np.arange(0)
        return np.flatnonzero(self._task.decide(outputs) != self.y)

    def jitter(self) -> Floats:
        """Two numbers from −1 to 1 for each row (2, M), evenly spread within each class."""
        ranks = np.empty(len(self.y))
        for label in np.unique(self.y):
            among = self.y == label
            ranks[among] = np.arange(among.sum())
        return 2 * ((0.5 + _STRIDES * ranks) % 1) - 1


class Swarm:
    """The rows as dots within an area, wherever they are put. Held-out ones are hollow.

    `kinds` holds each row's class, whose colour and marker it has, or else its place in `fills`.
    """

    def __init__(
        self, rows: Rows, inks: Inks, area: Box, share: float, kinds: Ints, fills: Sequence[str]
    ) -> None:
        self._rows, self._inks, self._area, self._fills = rows, inks, area, fills
        room = np.sqrt(share * area.width * area.height / max(len(rows.y), 1))
        self.radius = float(np.clip(0.72 * np.sqrt(room), 1.7, 7))
        self._groups = [
            (kind, held, chosen)
            for held in (False, True)
            for kind in np.unique(kinds).tolist()
            if len(chosen := np.flatnonzero((kinds == kind) & (rows.held == held)))
        ]

    def dots(self, places: Floats) -> list[Mark]:
        """`places` (M, 2) are in design units."""
        return [
            self.dot(kind, self._inside(places[chosen]), self.radius, held=held)
            for kind, held, chosen in self._groups
        ]

    def dot(self, kind: int, places: Floats, radius: float, *, held: bool = False) -> Dots:
        inks, theme = self._inks, self._inks.theme
        role = "held-out point" if held else "point"
        rim = min(1, radius / 4)
        if self._fills:  # its fill must show its number, so a held-out one differs in shape
            marker: Marker = "square" if held else "circle"
            fill = self._fills[kind]
            return Dots(places, radius, fill, inks.rim, 0.8 * rim, 1, marker, role=role, key=kind)
        colour, marker = inks.colours[kind], inks.markers[kind]
        if held:
            fill, stroke, radius, rim = theme.background, colour, 0.85 * radius, 1.5 * rim
        else:
            fill, stroke = colour, theme.background
        return Dots(places, radius, fill, stroke, rim, 1, marker, role=role, key=kind)

    def rings(self, places: Floats, outputs: Floats) -> list[Mark]:
        """Around the dots that are given the wrong class."""
        wrong = self._inside(places[self._rows.wrong(outputs)])
        if not len(wrong):
            return []
        width = float(np.clip(self.radius / 3.8, 0.6, 1.6))
        return [Dots(wrong, 1.55 * self.radius + 1, "none", self._inks.wrong, width, role="wrong")]

    def _inside(self, places: Floats) -> Floats:
        left, top, right, bottom = self._area.inset(-1, -1, -1, -1)
        x, y = places.T
        return places[(x >= left) & (x <= right) & (y >= top) & (y <= bottom)]
