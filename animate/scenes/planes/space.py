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
        if len(run.data.inputs) == 1 and run.classes is None:
            raise AnimateError(
                "The space scene needs classes or several inputs, and this run is a curve of one "
                "input. Use units or network, or try --dataset moons --scene space."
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
        if subject.classes >= 3:
            kind = "wedge" if subject.classes == 3 else "corner"
            self._last = (WedgeView if subject.classes == 3 else CornerView)(subject, final)
            self._how = look.say(f"planes.space.how.{kind}")
        elif self._mesh:
            kind, self._last = "level", MeshView(subject, final)
            name = look.called(run.data.inputs[self._last.input].name)
            self._how = look.say("planes.space.how.mesh", name=name)
        else:
            kind, self._last = "level", LevelView(subject, final)
            self._how = look.say("planes.space.how.level")
        self.title = look.say(self._claim(kind))
        self.alt = look.sentences(look.say("planes.space.alt", rows=len(run.data.y)), self._how)

    def items(self) -> list[key.Item]:
        subject, lines = self.subject, []
        if subject.classes and (self._mesh or subject.classes <= 3):
            lines.append(line_entry(self.look.say("boundary"), subject.inks.boundary, 2.6))
        return [*subject.names(), *lines, *subject.notes()]

    def _claim(self, kind: str) -> str:
        history = self.run.history
        if history is None:
            return "planes.space.title.unknown"
        if set(history.architecture.activations[:-1]) <= {"linear"}:
            return "planes.space.title.flat"
        if not self.learned(0.8):
            return "planes.space.title.bends"
        return f"planes.space.title.{kind if self.subject.classes else 'number'}"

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
        still: list[Mark] = []
        plots = {}
        if not self.roomy(box, panel):
            parts = [self._part(self._last, box.inset(0, 4, 0, 4))]
        else:
            still, box = key.under(self.items(), self.letter, box)
            depth = len(self._final.layers) - 1
            between = [(depth + 1) // 2] if depth > 1 else []
            if depth > 2 and not box.wide:
                between = [depth // 3, 2 * depth // 3]
            views = [LayerView(self.subject, self._final, layer) for layer in [0, *between]]
            marks, boxes = self._captioned(box, views, between)
            still += marks
            parts = [self._part(view, each) for view, each in zip([*views, self._last], boxes)]
            if self._mesh:
                board = self.board(boxes[0].inset(top=-8), panel)
                parts[0], plots = self._inputs(board), {"fit": board.plot}

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            signals = self._signals(state)
            return [mark for _, moving in parts for mark in moving(state, signals)]

        return Placed([*still, *(mark for marks, _ in parts for mark in marks)], at, plots)

    def _captioned(
        self, box: Box, views: list[LayerView], between: list[int]
    ) -> tuple[list[Mark], list[Box]]:
        """A box for the inputs, each layer between, and the end: under a heading, over a note."""
        say, count = self.look.say, len(views) + 1
        texts = [say("planes.space.inputs", inputs=self.subject.inputs)]
        if self._mesh:
            texts = [say(f"planes.space.inputs.{self.subject.inputs}")]
        texts += [say("planes.space.layer", layer=layer) for layer in between]
        texts.append(say("planes.space.last" if self.run.history else "planes.space.outputs"))
        notes = [say("planes.space.principal", share=share(view.share)) for view in views]
        if self._mesh:
            notes[0] = ""
        if box.width > 1.15 * box.height and count == 2:
            boxes = [*box.columns(0.5, 22)]
        elif box.wide:
            first, rest = box.columns(0.4 if self._mesh else 0.33, 14)
            boxes = [first, *rest.columns(0.5, 14)]
        else:
            upper, lower = box.rows(0.5, 8)
            boxes = [*(upper.columns(0.5, 14) if count > 2 else [upper])]
            boxes += lower.columns(0.5, 14) if count > 3 else [lower]
        heads, boxes = headings.steps(self.letter, texts, boxes)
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
