"""One neuron, whose weight, bias and output weight are turned one after another."""

import math

import numpy as np

from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment, during, smooth
from animate.scenes.explainers.neuron.curve_view import CurveView
from animate.scenes.explainers.neuron.dial import Dial
from animate.scenes.explainers.neuron.formula import HEIGHT, Formula
from animate.scenes.explainers.neuron.names import Names
from animate.scenes.explainers.neuron.plane_view import PlaneView
from animate.scenes.explainers.neuron.sketch import Sketch
from animate.scenes.explainers.neuron.sliders import Sliders
from animate.scenes.explainers.neuron.turns import Turn, turns
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.shots import all_faded
from animate.scenes.explainers.stages import Explainer, Move, Stage
from animate.style.look import Look

_TURN = Move(1.5, 0.9), Move(1.8, 2.5)  # a knob goes to one setting, and then to another
_RESULT = Move(2, 1), Move(1.2, 4)  # all go to their trained values, and the other units join in


class Neuron(Explainer):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        if not len(run.y):
            raise AnimateError(
                "The neuron scene needs data, and this run has none. Use --scene fit."
            )
        self.unit = unit = OneUnit(run, look)
        self._names = names = Names(run, look, unit)
        final = unit.output(unit.trained, unit.positions)
        known = Axis.around(unit.rows.y if unit.predicts else np.append(final, 0), margin=0)
        height = known.high - known.low
        self.turns = turns(unit, reach=(0.5 if unit.predicts else 0.8) * height)
        self.turns.append(Turn("result", [], [self.turns[-1].settings[-1], unit.trained]))
        settings = [knobs for turn in self.turns for knobs in turn.settings]
        self._dials = {name: Dial([knobs[name] for knobs in settings]) for name in unit.trained}
        if unit.level is not None:
            self._dials["c"] = Dial([unit.level + height, unit.level])
        self._outputs = self._output_axis(known, settings)

        self.stages = [Stage("opening", names.caption("opening"), (), unit.iteration)]
        for turn in self.turns[:-1]:
            self.stages.append(Stage(turn.name, names.caption(turn.name), _TURN, unit.iteration))
        self.stages.append(Stage("result", names.result(), _RESULT, unit.iteration))
        self.title = look.say("neuron.title")
        self.alt = look.sentences(*(stage.caption for stage in self.stages))

    def _output_axis(self, known: Axis, settings: list[Knobs]) -> Axis:
        """It holds what is known, and every setting's output as far as that stays near."""
        unit = self.unit
        if self.look.ylim and len(unit.axes) == 1:
            return Axis(*self.look.ylim)
        reach = (0.4 if unit.predicts else 1) * (known.high - known.low)
        positions = np.concatenate([unit.positions, unit.corners_and_middle])
        outputs = np.array([unit.output(knobs, positions) for knobs in settings])
        near = outputs.clip(known.low - reach, known.high + reach)
        return Axis.around(near, (known.low, known.high), margin=0.08 if len(unit.axes) == 1 else 0)

    def knobs(self, moment: Moment) -> Knobs:
        if moment.stage == 0:
            return self.turns[0].settings[0]
        settings = self.turns[moment.stage - 1].settings
        moves = min(self.moves_in_stage(moment), len(settings) - 1)
        start, end = settings[math.floor(moves)], settings[math.ceil(moves)]
        return {name: start[name] + smooth(moves % 1) * (end[name] - start[name]) for name in start}

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        unit, names, letter = self.unit, self._names, self.letter
        controls: list[Formula | Sliders | Sketch] = [
            Formula(unit, self._dials, names, letter, box)
        ]
        rest = box.inset(top=HEIGHT + 4)
        if rest.wide:
            side, picture = rest.columns(0.36, 26)
            side, still = self._notes(side)
            top, side = side.rows(0.42 if side.height > 190 else 0, 6)
            if top.height:
                controls.append(Sketch(unit, self._dials, names, letter, top))
        else:
            rest, still = self._notes(rest)
            side = rest._replace(bottom=rest.top + min(27, rest.height / 12) * len(names.knobs))
            picture = rest._replace(top=side.bottom + 6)
        controls.append(Sliders(self._dials, names.knobs, letter, side))
        kind = CurveView if len(unit.axes) == 1 else PlaneView
        view = kind(self.run, self.look, unit, self._outputs, names.axes, picture)
        ghosts = [
            view.ghosts(turn.settings, [self._label(turn.turned, knobs) for knobs in turn.settings])
            for turn in self.turns[:-1]
        ]
        fixed = {} if unit.level is None else {"c": unit.level}

        def at(moment: Moment) -> list[Mark]:
            knobs = self.knobs(moment)
            turned = self.turns[moment.stage - 1].turned if moment.stage else []
            earlier = self._ghosts_at(moment, ghosts)
            labels = [mark for mark in earlier if mark.role.startswith("label")]
            marks = [mark for mark in earlier if not mark.role.startswith("label")]
            marks += [*view.marks(knobs), *labels]
            if moment.stage == len(self.turns) and self.moves_in_stage(moment) > 1:
                marks += view.whole(self.moves_in_stage(moment) - 1)
            for control in controls:
                marks += control.marks(knobs | fixed, turned, view.ink)
            return marks

        still += [*view.still, *(mark for control in controls for mark in control.still)]
        return Placed(still, at, {"fit": view.plot})

    def _ghosts_at(self, moment: Moment, ghosts: list[list[list[Mark]]]) -> list[Mark]:
        """Each setting leaves a ghost as the knob moves on, and the last stage's ghosts fade."""
        number, moves, marks = moment.stage - 1, self.moves_in_stage(moment), list[Mark]()
        if number > 0:
            for ghost in ghosts[number - 1]:
                marks += all_faded(ghost, 1 - during(moves, 0, 0.3))
        if 0 <= number < len(ghosts):
            for at, ghost in enumerate(ghosts[number]):
                marks += all_faded(ghost, during(moves, at + 0.3, at + 0.7))
        return marks

    def _label(self, turned: list[str], knobs: Knobs) -> str:
        return ", ".join(f"{name} = {self._dials[name].text(knobs[name])}" for name in turned)

    def _notes(self, box: Box) -> tuple[Box, list[Mark]]:
        """What the formula's letters stand for, along the bottom of a box; and the rest of it."""
        marks: list[Mark] = []
        for note in reversed(self._names.notes):
            text = self.letter.paragraph(note, box.width, 14, height=0.3 * box.height)
            marks += [
                line.meaning("note") for line in text.at(box.left, box.bottom - text.height / 2)
            ]
            box = box.inset(bottom=text.height + 1)
        return box.inset(bottom=4), marks
