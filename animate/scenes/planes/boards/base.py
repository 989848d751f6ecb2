"""What every board has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text
from animate.marks.plot import Plot
from animate.model.state import State
from animate.scenes.planes.key import Item
from animate.scenes.planes.rows import Swarm
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject

_CROWD = 600  # of more dots than this, the boundary goes on top


class Outputs(NamedTuple):
    """A model's raw outputs. They may be a real state's, or eased between two."""

    grid: Floats  # (*board.sites.shape, K)
    rows: Floats  # (M, K) at the marked rows


class Board:
    """`still` holds its axes. Over those go the ground, the boundary, the dots and the rings."""

    kind: str  # names its words
    plot: Plot
    still: list[Mark]
    sites: Sites
    swarm: Swarm

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        """Without `full`, it spends less room on the names of its axes."""
        self.subject = subject

    @staticmethod
    def limits(subject: Subject) -> dict[str, Axis]:
        raise NotImplementedError

    @staticmethod
    def key(subject: Subject) -> list[Item]:
        """What a key says of its lines."""
        return []

    @property
    def bottom(self) -> float:
        """Of the lowest words under it."""
        words = [mark.box.bottom for mark in self.still if isinstance(mark, Text)]
        return max(words, default=self.plot.area.bottom)

    @property
    def right(self) -> float:
        """Of the names of its axes, which can be wider than the plot."""
        names = [mark for mark in self.still if isinstance(mark, Text) and "label" in mark.role]
        return max((mark.box.right for mark in names), default=self.plot.area.right)

    @property
    def room(self) -> Box:
        """Where a tag may stand."""
        return self.plot.area

    def outputs(self, state: State) -> Outputs:
        return Outputs(self.sites.outputs(state), self.subject.rows.outputs(state))

    def ground(self, outputs: Outputs, shaded: bool = True) -> tuple[list[Mark], list[Mark]]:
        """The areas, and the lines over them. Without `shaded`, a class has one flat tone."""
        return [], []

    def places(self, outputs: Outputs) -> Floats:
        """Of the marked rows (M, 2), in design units."""
        raise NotImplementedError

    def dots(self, outputs: Outputs) -> list[Mark]:
        return self.swarm.dots(self.places(outputs))

    def rings(self, outputs: Outputs) -> list[Mark]:
        return self.swarm.rings(self.places(outputs), outputs.rows)

    def show(
        self, outputs: Outputs, between: Sequence[Mark] = (), shaded: bool = True
    ) -> list[Mark]:
        """All that moves. The marks `between` lie on the areas, under the lines."""
        areas, lines = self.ground(outputs, shaded)
        if len(outputs.rows) > _CROWD:  # so many dots would hide the rest
            return [*areas, *between, *self.dots(outputs), *self.rings(outputs), *lines]
        return [*areas, *between, *lines, *self.rings(outputs), *self.dots(outputs)]


class FixedBoard(Board):
    """Its dots stand where their inputs put them, so they are the same marks in every frame."""

    def fix(self, places: Floats, share: float = 1) -> None:
        self.swarm = self.subject.swarm(self.plot.area, share)
        self.fixed_places, self.fixed_dots = places, self.swarm.dots(places)

    def places(self, outputs: Outputs) -> Floats:
        return self.fixed_places

    def dots(self, outputs: Outputs) -> list[Mark]:
        return self.fixed_dots
