"""The hidden layers bend the space of the inputs, until straight lines part the classes."""

from collections.abc import Callable

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, points
from animate.marks.legend import line_entry
from animate.model.history import Scaling
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import WHOLE, Panel, Placed, sparse
from animate.scenes.beats import Moment
from animate.scenes.facts import is_curve
from animate.scenes.planes import headings, key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.hidden import telling
from animate.scenes.planes.inks import mix
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.views import (
    CornerView,
    LayerView,
    LevelView,
    MeshView,
    Signals,
    View,
    WedgeView,
)
from animate.style.look import Look
from animate.style.numbers import share

_LINES, _FINE = 13, 4  # lines of the mesh each way, and points from one crossing to the next

Part = tuple[list[Mark], Callable[[State, Signals], list[Mark]]]  # its still marks, and its moving


class Space(BoardScene):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        if is_curve(run):
            raise AnimateError(
                "The space scene needs classes or several inputs, and this run is a curve of one "
                "input. Use units or network, or try --dataset moons --scene space."
            )
        if not len(run.data.y):
            raise AnimateError(
                "The space scene follows the data's points, and this run has none. Use fit or loss."
            )
        super().__init__(run, look)
        subject = self.subject
        self._at_rows = Sites(run, [], 0, subject.rows.x)
        self._scaling = run.scaling or Scaling.standardising(run.data)
        self._mesh = None
        if subject.inputs > 2:
            self.limits = {}
        else:
            axes = [self.limits[name] for name in "xy"[: subject.inputs]]
            count = (_LINES - 1) * _FINE * (1 if subject.inputs == 2 else 4) + 1
            self._mesh = Sites(run, axes, count, subject.rows.x)
        self._final = final = self._signals(telling(run))
        self._last: View
        across = ""  # the input that the last view follows
        if subject.classes > 3:
            kind, self._last = "corner", CornerView(subject, final)
        elif subject.classes == 3:
            kind, self._last = "wedge", WedgeView(subject, final)
        elif self._mesh:
            kind, self._last = "mesh", MeshView(subject, final)
            across = look.called(run.data.inputs[self._last.input].name)
        else:
            kind, self._last = "level", LevelView(subject, final)
        self._how = look.say(f"planes.space.how.{kind}", name=across)
        self._briefly = look.say(f"planes.space.briefly.{'level' if kind == 'mesh' else kind}")
        self.title = look.say(self._claim())
        self.alt = look.sentences(look.say("planes.space.alt", rows=len(run.data.y)), self._how)

    def items(self) -> list[key.Item]:
        subject, lines = self.subject, []
        if subject.classes and (self._mesh or subject.classes <= 3):
            lines.append(line_entry(self.look.say("boundary"), subject.inks.boundary, 2.6))
        return [*subject.names(), *lines, *subject.notes()]

    def _claim(self) -> str:
        history = self.run.history
        if history is None:
            return "planes.space.title.unknown"
        if set(history.architecture.activations[:-1]) <= {"linear"}:
            return "planes.space.title.flat"
        if not self.learned(0.9):
            return "planes.space.title.bends"
        ends = {0: "number", 2: "level", 3: "wedge"}
        return f"planes.space.title.{ends.get(self.subject.classes, 'corner')}"

    def _signals(self, state: State) -> Signals:
        parts = [self._signals_at(sites, state) for sites in (self._at_rows, self._mesh) if sites]
        layers = [np.concatenate(each) for each in zip(*(part.layers for part in parts))]
        return Signals(layers, np.concatenate([part.outputs for part in parts]))

    def _signals_at(self, sites: Sites, state: State) -> Signals:
        if trace := sites.trace(state):
            return Signals(trace.inputs, self._scaling.restore(trace.prediction))
        layers = [self._scaling.x(sites.x)]
        if state.hidden is not None:
            layers.append(sites.activations(state).reshape(len(sites.x), -1))
        return Signals(layers, sites.outputs(state).reshape(len(sites.x), -1))

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        plots = {}
        if not self.roomy(box, panel):
            still, box = headings.aside(self.letter, self._briefly, box)
            parts = [self._part(self._last, box.inset(top=4, bottom=2))]
        else:
            still, box = key.under(self.items(), self.letter, box)
            views = [LayerView(self.subject, self._final, each) for each in self._layers(box)]
            said, boxes = self._captioned(box, views)
            still += said
            parts = []
            if self._mesh:  # the inputs need no projection, and have their own axes
                board = self.board(boxes[0].inset(top=-8), panel)
                parts, plots = [self._inputs(board)], {"fit": board.plot}
                level = boxes[0].top
                boxes = [
                    b._replace(top=board.plot.area.top) if b.top == level else b for b in boxes
                ]
            for view, each in list(zip([*views, self._last], boxes))[len(parts) :]:
                parts.append(self._part(view, each))

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            signals = self._signals(state)
            return [mark for _, moving in parts for mark in moving(state, signals)]

        return Placed([*still, *(mark for marks, _ in parts for mark in marks)], at, plots)

    def _layers(self, box: Box) -> list[int]:
        """Those shown before the last hidden layer: the inputs, and any on the way."""
        depth = len(self._final.layers) - 1
        if depth > 2 and not box.wide:
            return [0, depth // 3, 2 * depth // 3]
        return [0, depth // 2] if depth > 1 else [0]

    def _captioned(self, box: Box, views: list[LayerView]) -> tuple[list[Mark], list[Box]]:
        """A box for each of the views and for the last one: under a heading, and over a note."""
        say, inputs = self.look.say, self.subject.inputs
        if self._mesh:
            texts, notes = [say(f"planes.space.inputs.{inputs}")], [""]
        else:
            texts = [say("planes.space.inputs", inputs=inputs)]
            notes = [say("planes.space.principal", share=share(views[0].share))]
        for view in views[1:]:
            texts.append(say("planes.space.layer", layer=view.layer))
            notes.append(say("planes.space.principal.trained", share=share(view.share)))
        seen = self.run.history and not isinstance(self._last, CornerView)
        texts.append(say("planes.space.last" if seen else "planes.space.outputs"))
        heads, boxes = headings.steps(self.letter, texts, _divided(box, len(texts)))
        feet, boxes = headings.notes(self.letter, [*notes, self._how], boxes)
        return heads + feet, [each.inset(top=8) for each in boxes]

    def _lines(self, places: Floats, box: Box) -> list[Mark]:
        """The mesh, from the places of its points."""
        if self._mesh is None:
            return []
        lines = places.reshape(1, -1, 2)
        if len(self._mesh.shape) == 2:
            grid = places.reshape(*self._mesh.shape, 2)
            picks = sparse(len(grid), _LINES)
            lines = np.concatenate([grid[picks], grid.swapaxes(0, 1)[picks]])
        colour = mix(self.theme.background, self.theme.muted, 0.55)
        path = points(lines[..., 0], lines[..., 1])
        return [Shape(path, colour, 0.7 if len(lines) > 1 else 1.5, clip=box, role="mesh")]

    def _part(self, view: View, box: Box) -> Part:
        areas, lines = view.ground(box)
        swarm, count = self.subject.swarm(box, 0.7), view.rows

        def moving(state: State, signals: Signals) -> list[Mark]:
            places = view.places(signals, box)
            rings = swarm.rings(places[:count], signals.outputs[:count])
            return [*self._lines(places[count:], box), *lines, *rings, *swarm.dots(places[:count])]

        return areas, moving

    def _inputs(self, board: Board) -> Part:
        assert self._mesh
        plot, x, mesh = board.plot, self._mesh.x, []
        if x.shape[1] == 2:
            mesh = self._lines(points(plot.across(x[:, 0]), plot.down(x[:, 1])), plot.area)

        def moving(state: State, signals: Signals) -> list[Mark]:
            return board.show(board.outputs(state), mesh, shaded=False)

        return board.still, moving


def _divided(box: Box, count: int) -> list[Box]:
    """Into two, three or four, in reading order."""
    if box.wide and count == 2:
        return [*box.columns(0.5, 22)]
    if box.wide:
        first, rest = box.columns(0.38, 14)
        return [first, *rest.columns(0.5, 14)]
    upper, lower = box.rows(0.5, 8)
    if count == 2:
        return [upper, lower]
    if count == 3:
        return [upper, *lower.columns(0.5, 14)]
    return [*upper.columns(0.5, 14), *lower.columns(0.5, 14)]
