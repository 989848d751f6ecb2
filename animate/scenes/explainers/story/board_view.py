"""The story's large picture for classes, or for several inputs."""

import functools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Text, points
from animate.marks.legend import Entry
from animate.model.state import State
from animate.scenes.base import WHOLE
from animate.scenes.beats import during
from animate.scenes.explainers.data_key import data_key
from animate.scenes.explainers.shots import Named, all_faded, appearing, by_role, carried, named
from animate.scenes.explainers.story.errors import error_lines
from animate.scenes.planes import fit as planes
from animate.scenes.planes.boards.base import Outputs
from animate.scenes.planes.boards.parity import ParityBoard
from animate.scenes.planes.boards.sorting import SortingBoard
from animate.scenes.planes.key import Item


class BoardView:
    """It has the methods of a CurveView."""

    def __init__(self, fit: planes.Fit, box: Box, modelled: bool) -> None:
        """The key speaks of the model only if it is `modelled`."""
        subject, self.box = fit.subject, box
        self._board, self._still = fit.keyed(
            box, WHOLE, fit.items() if modelled else data_key(subject)
        )
        # Until there is a prediction, the key is silent about it.
        later = _entries(fit.items()) - _entries(data_key(subject))
        self._bare = _without_entries(self._still, later)
        self._wrong = fit.look.say("planes.wrong")
        self._unjudged = _without_entries(self._still, {self._wrong})
        self._earlier = functools.cache(self._earlier_lines)
        self.plot, self._mapped = self._board.plot, subject.inputs == 2
        # With more than two inputs a point stands where it is predicted. The sum starts level.
        start = self.outputs(fit.run.state(int(fit.run.shown[0])))
        level = Outputs(*(np.broadcast_to(start.rows.mean(axis=0), each.shape) for each in start))
        self._guessed = self._unsorted = self._board.places(level)
        area = self.plot.area
        if isinstance(self._board, SortingBoard):
            across = np.random.default_rng(0).uniform(0.03, 0.97, len(self._guessed))
            self._unsorted = points(area.left + area.width * across, self._guessed[:, 1])
            self._bare = _without_columns(self._bare, area)
        elif subject.inputs > 2:
            mean = np.full_like(start.rows, subject.rows.y.mean())
            self._unsorted = self._board.places(Outputs(start.grid, mean))
        self._dots = self._board.swarm.dots(self._unsorted)

    def data(self) -> Named:
        return by_role(self._bare) | named("dots", self._dots)

    def opening(self, step: int, share: float) -> list[Mark]:
        """On the way from the data alone to where a prediction will be shown."""
        places = self._unsorted + share * (self._guessed - self._unsorted)
        return [*appearing(self._bare, self._unjudged, share), *self._board.swarm.dots(places)]

    def outputs(self, state: State) -> Outputs:
        return self._board.outputs(state)

    def activations(self, state: State) -> Outputs:
        assert state.hidden is not None
        return Outputs(self._board.sites.activations(state), state.hidden)

    def neuron(
        self, state: State, unit: int, tile: list[Mark], start: Box, share: float
    ) -> list[Mark]:
        """A unit's map leaves its tile, and is laid under the points."""
        flying = carried(tile, start, self.plot.area, share) if self._mapped else []
        return [*self._bare, *flying, *self._dots]

    def flight(
        self, tile: list[Mark], start: Box, outputs: Outputs, step: int, share: float
    ) -> list[Mark]:
        """A unit's line goes to its place among the points. A tile with none shrinks away."""
        lines = [mark for mark in tile if mark.role == "unit line"]
        x, y = self.plot.area.centre
        end = self.plot.area if lines else Box(x - 4, y - 4, x + 4, y + 4)
        flying = carried(lines or tile, start, end, during(share, 0, 0.75))
        return all_faded(flying, 1 - during(share, 0.7, 1))

    def earlier(self, steps: list[int], now: int) -> list[Mark]:
        return [line for step in steps for line in self._earlier(step)]

    def _earlier_lines(self, step: int) -> list[Mark]:
        """The boundary on a plane, or the probabilities along one input. Other boards have none."""
        subject = self._board.subject
        _, lines = self._board.ground(self.outputs(subject.run.state(step)))
        role = "boundary" if self._mapped else "probability"
        return [
            replace(line, width=1, alpha=0.4, role="earlier", key=step)
            for line in lines
            if isinstance(line, Shape) and line.role == role
        ]

    def show(
        self, outputs: Outputs, step: int, name: str, errors: float = 0, under: Sequence[Mark] = ()
    ) -> list[Mark]:
        """`errors` is how strongly the errors are marked."""
        board = self._board
        areas, lines = board.ground(outputs)
        judged = [mark for mark in self._still if _is_entry(mark, {self._wrong})]
        judged += board.rings(outputs)
        if isinstance(board, ParityBoard):
            y = board.subject.rows.y
            ends = np.column_stack([y, outputs.rows[:, 0]])
            judged.append(error_lines(self.plot, y, ends, board.subject.look).meaning("errors"))
        marks = [*self._unjudged, *areas, *under, *lines]
        return [*marks, *all_faded(judged, errors), *board.dots(outputs)]


def _is_entry(mark: Mark, texts: set[str]) -> bool:
    return mark.role.startswith("legend") and mark.key in texts


def _without_entries(marks: list[Mark], texts: set[str]) -> list[Mark]:
    return [mark for mark in marks if not _is_entry(mark, texts)]


def _entries(items: list[Item]) -> set[str]:
    return {item.text for item in items if isinstance(item, Entry)}


def _without_columns(marks: list[Mark], area: Box) -> list[Mark]:
    """A sorting board's marks, less the columns and their names, which speak of predictions."""
    kept: list[Mark] = []
    for mark in marks:
        if mark.role.startswith("legend"):
            kept.append(mark)
        elif isinstance(mark, Text):
            if mark.y < area.bottom:
                kept.append(mark)
        elif mark.role not in ("region", "boundary"):
            kept.append(replace(mark, points=mark.points[mark.points[:, 1] < area.bottom + 1]))
    return kept
