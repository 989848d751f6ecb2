"""The trained units join one at a time, and their running sum becomes the prediction."""

from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, rectangle
from animate.model.run import Run
from animate.model.tasks import Classification
from animate.scenes.base import WHOLE, Panel, Placed, Reading
from animate.scenes.beats import Beat, Moment, during, linear
from animate.scenes.planes.boards.base import Outputs
from animate.scenes.planes.grid import ALL, SOME
from animate.scenes.planes.hidden import last_weights, typical
from animate.scenes.planes.lines import Pen
from animate.scenes.planes.tiled import Layout, TiledScene
from animate.scenes.planes.tiles import Tiles
from animate.style.look import Look
from animate.style.numbers import figure, share

_SLOW = 6  # the first units take their time, and the rest follow quickly
_LANDED = 0.45  # the share of a slow move in which a tile flies to the board


class Buildup(TiledScene):
    """In stage k the kth unit joins. Of very many, the small ones join together at the end."""

    follows_training = False

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look, "buildup")
        self.title = look.say("planes.buildup.title", **self.facts)
        self.alt = self.described(look.say("planes.buildup.alt", **self.facts))
        self._state = state = run.state()
        order = self.hidden.order
        self._joins = np.split(order, range(1, len(order) if len(order) <= ALL else SOME + 1))
        self._means = typical(state).mean(axis=0)
        self._rows = self._sums(typical(state))

    def _sums(self, activations: Floats) -> Floats:
        """The outputs after each stage, from activations (..., H).

        Each unit counts from its mean, and the means go into the level that the sum starts from.
        Else the boundary would be out of sight until the last units had balanced the bias.
        """
        weights, bias = last_weights(self._state)
        centred = activations - self._means
        parts = [centred[..., units] @ weights[units] for units in self._joins]
        level = np.broadcast_to(bias + self._means @ weights, parts[0].shape)
        return np.cumsum([level, *parts], axis=0)

    def beats(self, tick: float) -> list[Beat]:
        step, count = self._state.iteration, len(self._joins)
        beats = [Beat(Moment(step), 10 * tick)]
        for stage in range(1, count + 1):
            if stage <= _SLOW:
                beats += [Beat(Moment(step, stage), 10 * tick, linear)]
                beats += [Beat(Moment(step, stage), 4 * tick)]
            else:
                beats += [Beat(Moment(step, stage), tick * min(3, 40 / count), linear)]
        return [*beats, Beat(Moment(step, count + 1), tick)]

    def _between(self, sums: Floats, moment: Moment) -> Floats:
        if not 0 < moment.stage < len(sums):
            return sums[min(moment.stage, len(sums) - 1)]
        done = during(moment.progress, _LANDED if moment.stage <= _SLOW else 0, 1)
        return (1 - done) * sums[moment.stage - 1] + done * sums[moment.stage]

    def trait(self, moment: Moment) -> Floats:
        return self.run.task.read(self._between(self._rows, moment)).ravel()

    def readings(self, moment: Moment) -> list[Reading]:
        run, say = self.run, self.look.say
        joined = sum(map(len, self._joins[: moment.stage]))
        readings = [Reading(say("buildup.count"), f"{joined:,} / {self.hidden.count:,}")]
        if not 0 < len(run.y) == len(run.marked):  # a score needs the sums at every row
            return readings
        outputs = self._between(self._rows, moment)[: len(run.y)]
        if isinstance(run.task, Classification):
            right = float(np.mean(run.task.decide(outputs) == run.y))
            return [*readings, Reading(say("accuracy"), share(right))]
        return [*readings, Reading(say("squared error"), figure(run.task.loss(outputs, run.y)))]

    def note(self, footed: bool) -> str:
        note = self.look.say("planes.buildup.note")
        if self.subject.inputs > 2:  # bars do not explain themselves, as maps do
            return self.look.sentences(self.look.sentence(self.each()), note)
        return note

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        say, state = self.look.say, self._state
        layout = self.lay_out(box, panel, (say("planes.buildup.tiles"), say("planes.buildup.sum")))
        still, tiles, board, lines, letters = layout
        still = [*still, *tiles.show(tiles.respond(state), state)]
        if letters:
            still += letters.on_tiles
        grids = self._sums(board.sites.activations(state))
        veils = self._veils(tiles)
        cuts = lines.cuts(state) if lines else []

        def at(moment: Moment) -> list[Mark]:
            outputs = Outputs(self._between(grids, moment), self._between(self._rows, moment))
            pens = self._pens(moment)
            drawn = lines.draw(cuts, pens) if lines else []
            marks = [*veils[moment.stage :], *board.show(outputs, drawn)]
            if letters:
                marks += letters.on_lines(cuts[: len(pens)])
            if 0 < moment.stage <= len(tiles.cells):
                marks += self._newest(layout, moment.stage - 1, moment)
            return marks

        return Placed(still, at, {"fit": board.plot})

    def _veils(self, tiles: Tiles) -> list[Mark]:
        """One for each tile, which pales it until its unit joins."""
        veils: list[Mark] = []
        for cell, unit in zip(tiles.cells, tiles.keys):
            veil = rectangle(cell.inset(-2, -2, -1, -1 - tiles.footer), self.theme.background, 0.72)
            veils.append(veil.meaning("waiting", unit))
        return veils

    def _pens(self, moment: Moment) -> list[Pen]:
        """For the line of each unit that has reached the board. The newest stands out."""
        pens = [Pen(1, 0.25, self.theme.ink)] * max(moment.stage - 1, 0)
        flying = moment.stage <= _SLOW and moment.progress < _LANDED
        if 0 < moment.stage <= len(self._joins) and not flying:
            pens.append(Pen(1.4, 0.9, self.theme.ink))
        return pens

    def _newest(self, layout: Layout, at: int, moment: Moment) -> list[Mark]:
        """A frame round the unit that is joining, and its map on the way to the board."""
        tiles, cell, unit = layout.tiles, layout.tiles.cells[at], layout.tiles.keys[at]
        marks: list[Mark] = [_frame(cell, self.theme.ink).meaning("newest", unit)]
        fade = 1 - during(moment.progress, _LANDED, 0.9)
        if moment.stage > _SLOW or not fade or self.subject.inputs > 2:
            return marks
        way = during(moment.progress, 0, _LANDED)
        place = Box(*((1 - way) * a + way * b for a, b in zip(cell, layout.board.plot.area)))
        for mark in [*tiles.moved(at, place, self._state), _frame(place, self.theme.ink)]:
            assert isinstance(mark, Shape)
            alpha = fade * (1 - 0.9 * way**0.5) if mark.fill else fade
            marks.append(replace(mark, alpha=alpha, role="flying", key=unit))
        return marks


def _frame(box: Box, colour: str) -> Shape:
    corners = rectangle(box, colour).points
    return Shape(np.concatenate([corners, corners[:1]]), colour, 2)
