"""What is on the page in each stage of the story, after any number of the stage's moves."""

import numpy as np

from animate.marks.kinds import Mark
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.beats import during, smooth
from animate.scenes.explainers.shots import Shot, all_faded, appearing, between, carried, faded
from animate.scenes.explainers.story.board_view import BoardView
from animate.scenes.explainers.story.curve_view import CurveView
from animate.scenes.explainers.story.tiles import Neurons
from animate.scenes.planes.boards.base import Outputs
from animate.scenes.planes.hidden import last_weights

View = CurveView | BoardView

_FLIGHT = 0.3  # the share of the summing for which each unit is on its way


class Opening:
    """From the data alone to the sum of the untrained neurons."""

    def __init__(
        self, run: Run, whole: View, view: View, neurons: Neurons, first: int, name: str
    ) -> None:
        """The data starts on the `whole` view. `first` is the tile that is seen alone."""
        self._whole, self._view, self._neurons = whole, view, neurons
        self._first, self._name = first, name
        self._step = int(run.shown[0])
        self._state = state = run.state(self._step)
        self._large = neurons.enlarged(first, state, neurons.large)
        self._large_heading = [neurons.heading("story.neuron", neurons.large), *neurons.formula()]
        self._tiles = neurons.unweighted(state)
        self._unweighted = [mark for tile in self._tiles for mark in tile]
        self._heading = neurons.heading("story.neurons", neurons.extent)
        self._weighted = neurons.weighted(state)
        self._signs = [
            neurons.heading("story.weighted", neurons.extent),
            *neurons.summing(view.box),
        ]

        # The sum starts level, so each term is centred. The units without a tile come last.
        weights, activations = last_weights(state)[0], view.activations(state)
        self._centred = Outputs(*(each - activations.rows.mean(axis=0) for each in activations))
        self._weights, self._sum = weights, view.outputs(state)
        self._starts = np.full(len(weights), 1 - _FLIGHT)
        self._starts[neurons.units] = np.linspace(0, 1 - _FLIGHT, len(neurons.units))

    def one(self, moves: float) -> list[Mark]:
        """The data makes room for a neuron, whose output is then laid over it."""
        if moves <= 1:
            marks = between(Shot(self._whole.data()), Shot(self._view.data()), min(1, moves / 0.7))
            return marks + all_faded([*self._large, *self._large_heading], during(moves, 0.6, 1))
        return [*self._large, *self._large_heading, *self._laid(smooth(moves - 1))]

    def _laid(self, share: float) -> list[Mark]:
        neurons = self._neurons
        unit = int(neurons.units[self._first])
        return self._view.neuron(self._state, unit, self._large, neurons.large, share)

    def many(self, moves: float) -> list[Mark]:
        """It goes back and shrinks into its place, and the others come out from behind it."""
        neurons, home = self._neurons, self._neurons.cells[self._first]
        data = list(self._view.data().values())
        if moves < 1:
            heading = all_faded(self._large_heading, 1 - during(moves, 0.4, 0.6))
            marks = self._laid(1 - during(moves, 0, 0.5)) if moves < 0.5 else data
            return (
                marks + heading + carried(self._large, neurons.large, home, during(moves, 0.5, 1))
            )
        if moves == 2:
            return [*data, *self._unweighted, self._heading]
        for at, (tile, cell) in reversed(list(enumerate(zip(self._tiles, neurons.cells)))):
            start = 1 + 0.5 * at / len(self._tiles)
            if at != self._first and moves > start:
                data += carried(tile, cell, home, 1 - during(moves, start, start + 0.5))
        heading = faded(self._heading, during(moves, 1.6, 2))
        return data + self._tiles[self._first] + heading

    def sum(self, moves: float) -> list[Mark]:
        """Each gets its weight, and they go one after another into the sum."""
        view, neurons = self._view, self._neurons
        if moves < 1:
            marks = view.opening(self._step, smooth(moves)) + self._unweighted
            marks += faded(self._heading, 1 - during(moves, 0, 0.4))
            return marks + all_faded([*self._weighted, *self._signs], during(moves, 0.4, 1))
        if moves == 1:
            return [*view.opening(self._step, 1), *self._weighted, *self._signs]
        ways = np.clip((moves - 1 - self._starts) / _FLIGHT, 0, 1)
        arrived = np.array([during(way, 0.6, 1) for way in ways.tolist()])
        missing = (1 - arrived[:, None]) * self._weights
        so_far = Outputs(*(whole - each @ missing for whole, each in zip(self._sum, self._centred)))
        shown = view.show(self._sum if moves == 2 else so_far, self._step, self._name)
        if moves < 1.15:
            shown = appearing(view.opening(self._step, 1), shown, during(moves, 1, 1.15))
        marks = [*shown, *self._weighted, *self._signs]
        for tile, cell, way in zip(self._tiles, neurons.cells, ways[neurons.units].tolist()):
            if 0 < way < 1 and moves < 2:
                marks += view.flight(tile, cell, so_far, self._step, smooth(way))
        return marks

    def beside(self, state: State) -> list[Mark]:
        """The weighted neurons at any iteration."""
        tiles = self._weighted if state.iteration == self._step else self._neurons.weighted(state)
        return [*tiles, *self._signs]
