"""A grid of tiles: each shows one unit of the last hidden layer, over its weight."""

from collections.abc import Mapping

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Key, Mark, Unit
from animate.model.state import State
from animate.scenes.base import sparse
from animate.scenes.planes import footers, frames, grid
from animate.scenes.planes.hidden import Hidden, favourites, heft, last_weights, telling
from animate.scenes.planes.inks import Inks
from animate.scenes.planes.maps import Ramp, Response, grounds, maps_for
from animate.scenes.planes.subject import Subject

_DEPTHS = (0.13, 0.28, 0.44, 0.6)  # of the class's colour in each tone of the strongest unit
_STEPS = 4  # strengths come in so many steps, so that a GIF needs few colours


class Tiles:
    """A map is in the colour of the class that its unit favours, deeper for a larger weight."""

    def __init__(
        self,
        subject: Subject,
        hidden: Hidden,
        box: Box,
        limits: Mapping[str, Axis],
        count: int,
        like: Box | None = None,
    ) -> None:
        """Maps of a plane are shaped `like` a large one, so that a line slants alike in both."""
        self._hidden, run = hidden, subject.run
        self.units = hidden.order[:count]
        self.keys = [hidden.key(unit) for unit in self.units.tolist()]

        shapes = _shapes(subject, like)
        self.cells = grid.cells(box, len(self.units), shapes, footers.HEIGHT)
        self.footer = footers.HEIGHT
        if not footers.has_room(self.cells[0], run.task.outputs):
            self.cells, self.footer = grid.cells(box, len(self.units), shapes), 0
        self.bottom = self.cells[-1].bottom + self.footer

        self._maps = maps_for(subject, limits, self.cells[0].width)
        self._footers = footers.Footers(subject.inks, self.cells, self.keys, hidden.largest)
        self._tones = _tones(subject.inks)
        trained = telling(run)
        self._heaviest = float(self._loads(self.respond(trained), trained).max()) or 1
        self._silhouettes = _silhouettes(subject, self.cells, self.keys, limits)
        self.still = grounds(self.cells, self.keys, subject.inks.neutral)

    def respond(self, state: State) -> Response:
        return self._maps.respond(state, self._hidden.layer, self.units)

    def show(self, response: Response, state: State) -> list[Mark]:
        """All that goes over the `still` grounds."""
        return [*self.maps(response, state), *self._silhouettes, *self.footers(state)]

    def maps(self, response: Response, state: State) -> list[Mark]:
        return self._maps.draw(self.cells, response, self._ramps(response, state))

    def footers(self, state: State) -> list[Mark]:
        return self._footers.draw(self._weights(state)) if self.footer else []

    def moved(self, at: int, place: Box, state: State) -> list[Mark]:
        """One tile's map, in another place."""
        ramp = self._ramps(self.respond(state), state)[at]
        alone = self._maps.respond(state, self._hidden.layer, self.units[at : at + 1])
        return self._maps.draw([place], alone, [ramp])

    def strengths(self, response: Response, state: State) -> list[float]:
        """Each unit's largest effect on the outputs, from 0 to 1 of the trained units' largest."""
        shares = self._loads(response, state) / self._heaviest
        return (np.ceil(_STEPS * shares).clip(1, _STEPS) / _STEPS).tolist()

    def _weights(self, state: State) -> Floats:
        return last_weights(state)[0][self.units]

    def _loads(self, response: Response, state: State) -> Floats:
        return heft(self._weights(state)) * response.reach

    def _ramps(self, response: Response, state: State) -> list[Ramp]:
        units = zip(*favourites(self._weights(state)), self.strengths(response, state))
        return [
            Ramp(self._tones[most, strength], self._tones[least, strength])
            for most, least, strength in units
        ]


def _shapes(subject: Subject, like: Box | None) -> tuple[float, float]:
    """The least and the most width / height of a tile."""
    if subject.inputs != 2:
        return 0.9, 1.5
    if like is None:
        narrowest, widest = frames.aspects(subject.run)
    else:
        narrowest = widest = like.width / like.height
    return narrowest / 1.1, widest * 1.1


def _tones(inks: Inks) -> dict[tuple[int, float], list[str]]:
    """The tones of a map, for each class and strength."""
    return {
        (side, strength): [
            inks.tint(side, (0.25 + 0.75 * strength) * depth, inks.neutral) for depth in _DEPTHS
        ]
        for side in range(len(inks.colours))
        for strength in (np.arange(1, _STEPS + 1) / _STEPS).tolist()
    }


def _silhouettes(
    subject: Subject, cells: list[Box], keys: list[Unit], limits: Mapping[str, Axis]
) -> list[Mark]:
    """Some of the points, faintly, so that a unit's line can be placed among them."""
    width, height = cells[0].width, cells[0].height
    if subject.inputs != 2 or height < 64 or not subject.classes:
        return []
    x = subject.rows.x[np.argsort(subject.rows.y, kind="stable")]
    x = x[sparse(len(x), int(width * height / 50))]
    shares = np.column_stack([limits["x"].share(x[:, 0]), 1 - limits["y"].share(x[:, 1])])
    shares = shares[((shares > 0) & (shares < 1)).all(axis=1)]
    places = np.array(cells)[:, None, :2] + shares * (width, height)
    radius = float(np.clip(height / 70 * (60 / max(len(x), 1)) ** 0.25, 0.9, 3))
    ink = subject.inks.theme.ink
    owners: list[Key] = [key for key in keys for _ in shares]
    return [Dots(places.reshape(-1, 2), radius, ink, alpha=0.28, role="silhouette", key=owners)]
