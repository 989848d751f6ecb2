"""Each first-layer unit's line, moving to where the data needs it."""

import math

import numpy as np

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Text, rectangle
from animate.marks.legend import line_entry
from animate.marks.lettering import SMALLEST
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.facts import check_parameters
from animate.scenes.planes import headings, key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.cuts import Cut
from animate.scenes.planes.hidden import favourites, heft, ranked, telling
from animate.scenes.planes.lines import Lines, Pen
from animate.style.look import Look

_MOST = 60  # of more units, the largest are shown


class Centres(BoardScene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        if self.subject.inputs > 2:
            raise AnimateError(
                f"The centres scene draws each unit's line among one input or two, and this run "
                f"has {self.subject.inputs}. Use space, fit, units or network, or choose two "
                "inputs with --x."
            )
        architecture = check_parameters(run, "centres").architecture
        if len(architecture.sizes) == 2 or architecture.activations[0] == "linear":
            raise AnimateError(
                "The centres scene shows where hidden units bend, and this model has none that do. "
                "Train one as with --hidden 6 --activation sigmoid, or use fit, space or network."
            )
        self._count, self._direct = architecture.sizes[1], len(architecture.sizes) == 3
        self._units = ranked(run)[1][:_MOST].tolist()
        self._heaviest = float(self._hefts(telling(run)).max()) or 1
        place = "line" if self.subject.inputs == 2 else "point"
        self.title = look.say(f"planes.centres.{place}" + ("" if self._direct else ".deep"))
        self.alt = self.described(look.say("planes.centres.alt", count=self._count))

    def _hefts(self, state: State) -> Floats:
        assert state.trained
        weights = state.trained.layers[1].weights[self._units]
        return heft(weights) if self._direct else np.linalg.norm(weights, axis=1)

    def _colours(self, state: State) -> list[str]:
        """With one hidden layer, a unit favours one class on the shaded side of its line."""
        assert state.trained
        inks, activation = self.subject.inks, state.trained.layers[0].activation
        if not self._direct or inks.grey or activation in ("sine", "gaussian"):
            return [self.theme.muted] * len(self._units)
        most, _ = favourites(state.trained.layers[1].weights[self._units])
        return [inks.colours[side] for side in most]

    def _note(self) -> str:
        say = self.look.say
        parts = [say("planes.centres.note")]
        if self._colours(self.run.state())[0] != self.theme.muted:
            parts.append(say(f"planes.centres.colour.{self.goal}"))
        if self._count > _MOST:
            parts.append(say("planes.centres.some", shown=_MOST, count=self._count))
        return self.look.sentences(*parts)

    def items(self) -> list[key.Item]:
        return [*super().items(), line_entry(self.look.say("planes.line"), self.theme.muted, 1.5)]

    def _lay_out(self, box: Box, panel: Panel) -> tuple[Board, list[Mark]]:
        """The board with its key, and the note close under them."""
        text, size = self._note(), headings.NOTE
        if not panel.full and self._count <= _MOST:
            return self.keyed(box, panel, [])
        if not panel.full:
            text, size = self.look.say("planes.largest", shown=_MOST, count=self._count), SMALLEST
        note = self.letter.paragraph(text, box.width, size, lines=4)
        board, still = self.keyed(box.inset(bottom=note.height + 6), panel, self.items())
        bottom = max(mark.box.bottom for mark in still if isinstance(mark, Text))
        lines = note.at(box.left, min(bottom + 12, box.bottom - note.height) + note.height / 2)
        return board, [*still, *(line.meaning("note") for line in lines)]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        board, still = self._lay_out(box, panel)
        lines, area = Lines(board, self._units), board.plot.area
        zoom = min(1, area.height / 260)

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            cuts, colours = lines.cuts(state), self._colours(state)
            strengths = np.minimum(self._hefts(state) / self._heaviest, 1).round(1).tolist()
            pens, marks = [], list[Mark]()
            for cut, unit, colour, strength in zip(cuts, lines.keys, colours, strengths):
                pens.append(Pen(0.7 + 2 * zoom * strength, 0.75, colour))
                if cut.line():
                    alpha = 0.08 + 0.2 * strength
                    shade = Shape(_beside(cut, 7 * zoom), fill=colour, alpha=alpha, clip=area)
                    marks.append(shade.meaning("unit side", unit))
            outputs = board.outputs(state)
            _, boundary = board.ground(outputs, shaded=False)
            marks += [*lines.draw(cuts, pens), *boundary]
            return [*marks, *board.rings(outputs), *board.dots(outputs)]

        return Placed([*still, rectangle(area, self.theme.panel)], at, {"fit": board.plot})


def _beside(cut: Cut, width: float) -> Floats:
    """A strip along a unit's line, on the side where its sum is above 0."""
    start, end = np.array(cut.line())
    aside = width * np.array(cut.slope) / math.hypot(*cut.slope)
    onward = 4 * width * (end - start) / (math.dist(start, end) or 1)  # to reach the plot's edges
    return np.array([start - onward, end + onward, end + onward + aside, start - onward + aside])
