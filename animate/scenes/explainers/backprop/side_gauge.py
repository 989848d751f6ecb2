"""The side picture for several inputs: a number line, under a map of two or a list of more."""

from dataclasses import replace

import numpy as np

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Text, Unit, points, rectangle
from animate.model.run import Run
from animate.scenes.explainers.backprop.arithmetic import written
from animate.scenes.explainers.backprop.example import Example, Pass
from animate.scenes.explainers.backprop.side_picture import SIZE, SidePicture
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.notation import date_text
from animate.scenes.explainers.shots import Named, named
from animate.scenes.planes import frames
from animate.scenes.planes.contours import Field
from animate.scenes.planes.inks import Inks, mix
from animate.scenes.planes.regions import bands
from animate.style.look import Look

_BANDS = 9
_ROW = 19  # the height of the heading over the list of inputs
_SITES = 48  # along each side of the map


class SideGauge(SidePicture):
    """The number line is also the key to the map's tones."""

    def __init__(self, run: Run, look: Look, example: Example, symbols: Symbols, box: Box) -> None:
        super().__init__(run, look, example, symbols)
        theme, mapped = self.theme, len(run.data.inputs) == 2
        self._axis = axis = Axis(0, 1)
        if run.classes is None:
            self._axis = axis = Axis.around(self.targets, self.reading(example.before), margin=0)
        self._levels = np.linspace(axis.low, axis.high, _BANDS + 1).tolist()
        self._fills = [mix(theme.background, theme.fit, 0.04 + 0.06 * n) for n in range(_BANDS)]

        beside = None
        if box.width > 2.6 * box.height:  # a low box has no room over the number line
            beside, box = box.columns(0.5, 16)
            box = box.inset(bottom=max(0, box.height / 2 - 40))
        bottom = self.write_meanings([self.meaning], box).bottom
        self._track = track = Box(box.left + 22, bottom - 30, box.right - 22, bottom - 22)
        for low, high, fill in zip(self._levels, self._levels[1:], self._fills):
            cell = track._replace(left=self.spot(low)[0, 0], right=self.spot(high)[0, 0])
            self.still.append(rectangle(cell, fill if mapped else theme.grid))
        if mapped and run.classes:  # the key to the map's line
            even = points(track.centre[0], (track.top - 2, track.bottom + 2))
            self.still.append(Shape(even, theme.fit, 1.6))
        target = self.label("y", self.spot(self.target), theme.ink, opposite=True).box
        for value, text in axis.ticks(4):
            tick = self.letter(text, self.spot(value)[0, 0], target.centre[1], 13, align=0.5)
            inside = box.left < tick.box.left and tick.box.right < box.right
            if inside and not tick.box.overlaps(target.inset(-4, 0, -4, 0)):
                self.still.append(tick)

        rest = beside or box._replace(bottom=track.top - 22)
        self._dots: list[Mark] = []
        if mapped:
            self._place_map(rest)
        else:
            self._list_inputs(rest)

    def spot(self, value: float) -> Floats:
        track = self._track
        return points(
            track.left + track.width * self._axis.share(value).clip(0, 1), track.centre[1]
        )

    def label(self, text: str, place: Floats, colour: str, opposite: bool = False) -> Text:
        x, y = place[0].tolist()
        return self.halo(text, x, y + (16 if opposite else -16), colour, align=0.5)

    def model(self, one: Pass) -> Named:
        if not (plot := self.plots.get("example")):
            return {}
        x, y = (np.linspace(axis.low, axis.high, _SITES) for axis in (plot.x, plot.y))
        sites = np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)
        values = self.evaluate(one, sites).reshape(_SITES, _SITES)
        x, y = plot.across(x), plot.down(y)
        marks = named("band", bands(x, y, values, self._levels[1:-1], self._fills, plot.area))
        if self.run.classes:
            style = {"stroke": self.theme.fit, "width": 1.6, "role": "even chance"}
            marks |= named("even chance", Field(x, y, values).line(0.5, **style))
        return marks | named("dots", self._dots)

    def _place_map(self, box: Box) -> None:
        """It has no ticks, as the diagram has the point's own numbers."""
        run, theme, row = self.run, self.theme, self.example.row
        inputs = self.symbols.followed(0)
        box = self.write_meanings([*map(self.input_meaning, inputs)], box)
        margin = max(22, (box.width - 1.9 * box.height) / 2)
        area = box.inset(margin, 2, margin, 3)
        self.plots["example"] = plot = frames.bare(area, theme, *self.input_axes())
        first, second = map(self.symbols.of, inputs)
        self.still.append(self.letter(first, area.right + 4, area.bottom - 7, SIZE))
        self.still.append(self.letter(second, area.left - 4, area.top + 5, SIZE, align=1))

        markers, places = Inks(run, self.look).markers, self.scaling.x(run.data.x[run.marked])
        kinds = run.y.astype(int) if run.classes else np.zeros(len(run.y), int)
        for kind in np.unique(kinds).tolist():
            x1, x2 = places[kinds[run.marked] == kind].T
            dots = plot.dots(x1, x2, radius=2.2, alpha=0.45)
            self._dots.append(replace(dots, marker=markers[kind], role="points", key=kind))
        x1, x2 = self.example.before.x
        chosen = plot.dots(x1, x2, theme.ink, radius=6)
        chosen = replace(chosen, stroke=theme.background, marker=markers[kinds[row]])
        self._dots.append(chosen.meaning("chosen point", row))
        for across, down in chosen.points.tolist():
            right = across < plot.area.centre[0]
            level = float(np.clip(down, plot.area.top + 7, plot.area.bottom - 7))
            x_of_name, name = across + (10 if right else -10), self.look.say("backprop.this")
            self._dots.append(self.halo(name, x_of_name, level, theme.ink, align=0 if right else 1))

    def _list_inputs(self, box: Box) -> None:
        """The followed inputs as the data has them, with their names if there is room."""
        units, letter = self.symbols.followed(0), self.letter
        box = box.inset(left=max(10, box.width / 2 - 150), right=max(10, box.width / 2 - 150))
        values = [
            letter(self._raw(unit), box.right, 0, SIZE, self.theme.ink, align=1) for unit in units
        ]
        room = box.width - max(value.box.width for value in values) - 12
        names = [self.input_meaning(unit) or self.symbols.of(unit) for unit in units]
        lines = [letter.paragraph(name, room, SIZE) for name in names]
        if sum(each.height for each in lines) > box.height - _ROW:
            lines = [letter.paragraph(self.symbols.of(unit), room, SIZE) for unit in units]

        spare = box.height - _ROW - sum(each.height for each in lines)
        padding = float(np.clip(spare / len(lines), -3, 6))
        top = box.top + max(0, spare - padding * len(lines)) / 2
        heading = self.look.say("backprop.row")
        self.still.append(letter(heading, box.left, top + 7, SIZE, bold=True, room=box.width))
        top += _ROW
        for unit, name, value in zip(units, lines, values):
            level = top + (name.height + padding) / 2
            self.still += [*name.at(box.left, level), replace(value, y=level, role="raw", key=unit)]
            top += name.height + padding

    def _raw(self, unit: Unit) -> str:
        value = float(self.run.data.x[self.example.row, unit.number])
        return date_text(value) if self.run.data.inputs[unit.number].dates else written(value)
