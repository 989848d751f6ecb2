"""How the hidden units make the fit, in three steps: each on its own, weighted, and summed."""

import math

import numpy as np

from animate.arrays import Floats
from animate.drawing.axis import Axis
from animate.drawing.box import Box
from animate.drawing.lettering import LABEL
from animate.drawing.marks import Dots, Mark, Shape, points
from animate.drawing.plot import ROW, Plot
from animate.recording.run import Run
from animate.scenes import tiles
from animate.scenes.base import Scene, hidden_units, largest_first, settled, sparse
from animate.scenes.fit import Fit
from animate.style.look import Look
from animate.style.numbers import figure, typeset

LETTERS = "ABCD"  # the largest units wear a letter and a colour, on their tile and on their curve
_WEIGHT = 15  # the size of a weight's type


class Units(Scene):
    summed = True  # False where the fit is shown by a neighbour

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self._activations, weights, self._bias = hidden_units(run, "units")
        self._count = count = weights.shape[1]
        units = look.units(count, run.settings.get("activation"))
        self.title = look.say("units.title.one" if count == 1 else "units.title", units=units)
        self.alt = look.say("units.alt", units=units, rows=len(run.x))
        self._order = largest_first(self._activations[-1], weights[-1])[: tiles.MOST]
        self._weights = weights[:, self._order]
        self._lettered = min(len(LETTERS), count)
        self._fit = Fit(run, look)

        late = settled(run, np.arange(len(weights)))
        late = late[sparse(len(late), 12)]
        outputs = self._activations[late][:, self._order]
        self._heaviest = float(np.abs(self._weights[late]).max()) or 1
        self.limits = {
            **self._fit.limits,
            "outputs": Axis.around(outputs, margin=0),
            "weighted": Axis.around(outputs * self._weights[late, :, None], 0, margin=0.04),
        }

    def place(self, box: Box) -> list[Mark]:
        say = self.look.say
        self._headed = self.labelled and box.width > 440
        self._weighted = self._headed or not self.summed
        grid, rest = box.halves(0.42 if box.wide else 0.34, 30 if self._headed else 12)
        each = say(
            "units.each.deep" if len(self.run.settings.get("hidden", ())) > 1 else "units.each"
        )
        if self._count > tiles.MOST:
            each = say("note", text=each, note=say("shown", shown=tiles.MOST, count=self._count))
        marks = self._step(1, each, grid) + self._place_tiles(self._under(grid, 6))

        upper, lower = rest.rows(0.46, 4) if self._weighted and self.summed else (rest, rest)
        names = [say("sum"), say("bias") + "↑"] if self.summed and self._headed else ["A"]
        x, y = self.limits["x"], self.limits["weighted"]
        self.adopt(self._fit).labelled = False
        indent = 0.0
        for _ in range(2):  # the second pass lines the two plots up
            plots: list[Mark] = []
            if self._weighted:
                self._plot = Plot(
                    self._under(upper),
                    self.theme,
                    x,
                    y,
                    names=names,
                    xticks=not self.summed,
                    indent=indent,
                )
                plots += self._step(2, say("units.scaled"), upper) + self._plot.axes
                indent = self._plot.indent
            if self.summed:
                plots += self._step(3, say("units.summed"), lower)
                plots += self._fit.axes(
                    self._under(lower), names * self._headed, ylabel=False, indent=indent
                )
                indent = self._fit.plot.indent
        self._samples = sparse(len(self.run.grid), 128 if self._count <= 8 else 64)
        return marks + plots

    def _under(self, box: Box, gap: float = 0) -> Box:
        return box.inset(top=ROW + 2 + gap) if self._headed else box

    def _step(self, number: int, text: str, box: Box) -> list[Mark]:
        if not self._headed:
            return []
        x, y, theme = box.left + 10, box.top + ROW / 2, self.theme
        return [
            Dots(points(x, y), 10, theme.ink),
            self.letter(str(number), x, y, 14, theme.background, bold=True, align=0.5),
            self.letter(text, x + 17, y, LABEL, theme.ink, room=box.width - 27),
        ]

    def _place_tiles(self, box: Box) -> list[Mark]:
        self._tiles = grid = tiles.Tiles(box, len(self._order), len(self.run.grid))
        self._places = max(0, 2 - math.floor(math.log10(self._heaviest)))
        widest = self.letter.width(self._weight(-np.abs(self._weights).max()), _WEIGHT)
        self._numbered = grid.height >= 40 and widest + 4 <= grid.width - 14
        grid.footer = 15 if self._numbered else 0.14 * grid.height
        marks: list[Mark] = [
            grid.ground(tile, self.theme.panel) for tile in range(self._lettered, len(grid.cells))
        ]
        for tile, cell in enumerate(grid.cells[: self._lettered]):
            colour = self.theme.accent(tile)
            marks.append(grid.ground(tile, colour, 0.13))
            if min(grid.height, grid.width) >= 28:
                marks.append(
                    self.letter(
                        LETTERS[tile], cell.left + 4, cell.bottom - 10, _WEIGHT, colour, bold=True
                    )
                )
        return marks

    def _weight(self, weight: float) -> str:
        if 1e-3 < self._heaviest < 1e6:
            return "×" + typeset(f"{weight:,.{self._places}f}")
        return "×" + figure(weight, 2)

    def moving(self, position: int) -> list[Mark]:
        theme, grid, lettered = self.theme, self.run.grid, self._lettered
        outputs, weights = self._activations[position][self._order], self._weights[position]
        axis, rest = self.limits["outputs"], slice(lettered, None)
        marks: list[Mark] = [self._tiles.lines(rest, outputs, axis, theme.muted)]
        for unit in range(lettered):
            marks.append(
                self._tiles.lines(
                    slice(unit, unit + 1), outputs, axis, theme.accent(unit), theme.dash(unit)
                )
            )
        marks += self._numbers(weights) if self._numbered else [self._bars(weights)]

        if self._weighted:
            x, weighted = grid[self._samples], weights[:, None] * outputs[:, self._samples]
            marks.append(self._plot.line(x, weighted[rest], theme.faint, 1))
            for unit in reversed(range(lettered)):
                marks.append(
                    self._plot.line(
                        x, weighted[unit], theme.accent(unit), 2.4, dash=theme.dash(unit)
                    )
                )
            marks += self._plot.ends(
                [(LETTERS[at], weighted[at, -1], theme.accent(at)) for at in range(lettered)]
            )
        if self.summed:
            plot, fit, bias = self._fit.plot, self.run.fit[position], self._bias[position]
            marks.append(plot.line(grid[[0, -1]], bias, theme.muted, 1.5, dash=(5, 5)))
            marks += self._fit.curve(fit)
            if self._headed:
                # A bias beyond the axis has no line, so its label points to where it is.
                beyond = "↑" * int(bias > plot.y.high) + "↓" * int(bias < plot.y.low)
                say = self.look.say
                marks += plot.ends(
                    [(say("sum"), fit[-1], self.colour), (say("bias") + beyond, bias, theme.muted)]
                )
        return marks

    def _numbers(self, weights: Floats) -> list[Mark]:
        return [
            self.letter(
                self._weight(weight),
                cell.right - 4,
                cell.bottom - 10,
                _WEIGHT,
                self.theme.ink,
                align=1,
            )
            for weight, cell in zip(weights.tolist(), self._tiles.cells)
        ]

    def _bars(self, weights: Floats) -> Shape:
        """In tiles too small for numbers: a bar from the middle, to the right for a positive weight."""
        cells, grid = np.array(self._tiles.cells), self._tiles
        lengths = 0.4 * grid.width * np.clip(weights / self._heaviest, -1, 1)
        x = cells[:, :1] + grid.width / 2 + lengths[:, None] * (0, 1)
        return Shape(
            points(x, cells[:, 3:] - 0.14 * grid.height), self.theme.ink, min(3, grid.height / 12)
        )
