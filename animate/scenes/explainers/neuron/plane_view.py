"""A neuron's output over two inputs, as bands of colour, with small maps of earlier settings."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from animate.marks.axis import Axis, Ticks
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, rectangle
from animate.marks.legend import line_entry
from animate.marks.lettering import Lettering
from animate.model.run import Run
from animate.scenes.explainers.data_key import data_key
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.shots import all_faded
from animate.scenes.planes import key
from animate.scenes.planes.boards.plane import PlaneBoard
from animate.scenes.planes.contours import Field
from animate.scenes.planes.inks import mix
from animate.scenes.planes.regions import bands
from animate.scenes.planes.subject import Subject
from animate.style.look import Look

_SIDE = 92  # the width of the column of small maps
_KEY_SHARE = 0.45  # of the height. More names of classes than that would leave the map no room


class PlaneView:
    """Its colours are those of the classes, or of the high and the low values, that it favours."""

    def __init__(
        self, run: Run, look: Look, unit: OneUnit, y: Axis, names: tuple[str, str], box: Box
    ) -> None:
        self._run, self._look, self._unit = run, look, unit
        self._theme = theme = look.colours
        # The notes name the inputs. On the axes, long names would leave the map little room.
        self._letter, subject = (
            Lettering(theme),
            Subject(run, replace(look, xlabel="x₁", ylabel="x₂")),
        )
        self.ink = look.ink(theme.ink, "neuron")
        items = data_key(subject)
        if key.lines(items, self._letter, box).height > _KEY_SHARE * box.height:
            items = []  # the scale still names the class that this neuron speaks for
        self._levels, self._fills = subject.levels, subject.fills
        if run.classes or not unit.predicts:
            ticks, self._fills = _scale(subject, unit, y)
            self._levels, edges = [at for at, _ in ticks], [text for _, text in ticks]
            items.append(key.Scale(names[1], [self._fills], edges))
        self.still, box = key.under(items, self._letter, box)
        self._board = board = PlaneBoard(
            subject, box.inset(right=_SIDE + 8), dict(zip("xy", unit.axes)), True
        )
        self.plot, area = board.plot, board.plot.area
        self.still += board.still
        left = min(area.right + 22, box.right - _SIDE)
        self._column = Box(left, area.top, left + _SIDE, box.bottom)

    def _map(self, knobs: Knobs, area: Box, width: float) -> list[Mark]:
        unit, sites, plot = self._unit, self._board.sites, self.plot
        x = area.left + area.width * plot.x.share(sites.axes[0])
        y = area.bottom - area.height * plot.y.share(sites.axes[1])
        outputs, sums = (
            each(knobs, sites.x).reshape(sites.shape) for each in (unit.output, unit.sum)
        )
        marks = bands(x, y, outputs, self._levels, self._fills, area)
        if unit.activation != "linear":
            marks += Field(x, y, sums).line(
                0, stroke=self.ink, width=width, role="neuron", key=unit.key
            )
        return marks

    def marks(self, knobs: Knobs) -> list[Mark]:
        return [*self._map(knobs, self.plot.area, 2.4), *self._board.fixed_dots]

    def ghosts(self, settings: Sequence[Knobs], labels: Sequence[str]) -> list[list[Mark]]:
        column, shape = self._column, self.plot.area.width / self.plot.area.height
        pitch = column.height / max(2, len(settings) - 1)
        ghosts: list[list[Mark]] = []
        for at, (knobs, label) in enumerate(zip(settings[:-1], labels)):
            lines = label.split(", ")
            height = max(4, min(column.width / shape, pitch - 14 * len(lines) - 7))
            top, x = column.top + at * pitch, column.centre[0]
            area = Box(x - height * shape / 2, top, x + height * shape / 2, top + height)
            marks = [
                rectangle(area.inset(-1, -1, -1, -1), self._theme.faint),
                *self._map(knobs, area, 1.2),
            ]
            marks = [mark.meaning("earlier neuron", label) for mark in marks]
            for row, line in enumerate(lines):
                level = area.bottom + 9 + 14 * row
                text = self._letter(line, x, level, 13, self.ink, align=0.5, room=column.width + 8)
                marks.append(text.meaning("label", label))
            ghosts.append(marks)
        return ghosts

    def whole(self, share: float) -> list[Mark]:
        """The boundary of the whole network."""
        if not self._run.classes or not self._unit.hidden:
            return []
        board, area = self._board, self.plot.area
        _, lines = board.ground(board.outputs(self._run.state(self._unit.iteration)))
        ink = self._look.ink(self._theme.muted, "boundary")
        marks: list[Mark] = [
            replace(line, stroke=ink, width=1.5) for line in lines if isinstance(line, Shape)
        ]
        items = [
            line_entry(self._look.say("neuron.this"), self.ink, 2.4),
            line_entry(self._look.say("neuron.boundary"), ink, 1.5),
        ]
        marks += key.column(items, self._letter, self._column._replace(left=area.right + 8)).marks
        return all_faded(marks, share)


def _scale(subject: Subject, unit: OneUnit, outputs: Axis) -> tuple[Ticks, list[str]]:
    """Round levels to either side of the output that favours nothing, and the colours between."""
    inks, theme = subject.inks, subject.inks.theme
    middle = 0.5 if unit.predicts else 0
    reach = 0.98 * max(outputs.high - middle, middle - outputs.low)
    ticks = [each for each in Axis(middle - reach, middle + reach).ticks(15) if each[0] != middle]
    sides = np.linspace(-1, 1, len(ticks) + 1).tolist()
    if unit.hidden <= 1 and subject.classes == 2:
        return ticks, [inks.tint(int(side > 0), 0.5 * abs(side)) for side in sides]
    # In a deeper network it speaks for no class, and takes no class's colour.
    if unit.hidden > 1 or inks.grey:
        return ticks, [mix(theme.background, theme.ink, 0.18 + 0.18 * side) for side in sides]
    colours = theme.muted, inks.colours[unit.target]
    return ticks, [mix(theme.background, colours[side > 0], 0.5 * abs(side)) for side in sides]
