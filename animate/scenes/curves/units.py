"""How the hidden units make the fit, in three steps: each on its own, weighted, and summed."""

import math

import numpy as np

from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.lettering import LABEL
from animate.marks.plot import ROW, Plot
from animate.model.run import Run
from animate.scenes import tiles
from animate.scenes.base import Panel, sparse
from animate.scenes.bridge import Bridge
from animate.scenes.curves.fit import Fit
from animate.scenes.facts import axis_labels, hidden_units, largest_first, settled
from animate.style.look import Look
from animate.style.numbers import figure, typeset

LETTERS = "ABCD"  # the largest units wear a letter and a colour, on their tile and on their curve
_WEIGHT = 15  # the size of a weight's type


class Units(Bridge):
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
        self._fit = Fit(run, look)

        late = settled(run, np.arange(len(weights)))
        late = late[sparse(len(late), 12)]
        outputs = self._activations[np.ix_(late, self._order)]
        self._outputs = Axis.around(outputs, margin=0)
        self._heaviest = float(np.abs(self._weights[late]).max()) or 1
        # The bias is a term like the others, and is drawn with them unless it would dwarf them.
        weighted = Axis.around(outputs * self._weights[late, :, None], 0, margin=0)
        reach = 0.5 * (weighted.high - weighted.low)
        near = [
            each for each in self._bias[late] if weighted.low - reach < each < weighted.high + reach
        ]
        self.limits = {
            **self._fit.limits,
            "weighted": Axis.around([weighted.low, weighted.high, *near], margin=0.04),
        }

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        say, deep = self.look.say, len(self.run.settings.get("hidden") or ()) > 1
        self._headed = self.labelled and (box.width > 440 or not self.summed) and box.height > 200
        self._weighted = self._headed or not self.summed
        self._marked = min(len(LETTERS), self._count) if self._weighted else 0
        self._samples = sparse(len(self.run.grid), 128 if self._count <= 8 else 64)
        share = (0.42 if box.wide else 0.36) if self.summed else (0.5 if box.wide else 0.42)
        grid, rest = box.halves(share, 28 if self._headed else 14)
        each = say("units.each.deep" if deep else "units.each")
        if self._count > tiles.MOST:
            each = say(
                "note", text=say("units"), note=say("shown", shown=tiles.MOST, count=self._count)
            )
        marks = self._step(1, each, grid) + self._place_tiles(self._under(grid, 6))

        upper, lower = rest.rows(0.48, 4) if self._weighted and self.summed else (rest, rest)
        self._signed = self.summed and self._headed
        names = [say("sum"), say("bias")] if self._signed else ["A"] * self._numbered
        x, y = self.limits["x"], self.limits["weighted"]
        last, (_, ylabel) = say("units.summed"), axis_labels(self.run, self.look)
        last = last if ylabel in ("y", "") else say("note", text=last, note=ylabel)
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
                plots += self._step(3, last, lower)
                self._sum, drawn = self._fit.axes(
                    self._under(lower),
                    Panel(self.limits, self.colour, "brief"),
                    names * self._headed,
                    ylabel=False,
                    indent=indent,
                )
                plots += drawn
                indent = self._sum.indent
        return marks + plots

    def _under(self, box: Box, gap: float = 0) -> Box:
        return box.inset(top=ROW + 2 + gap) if self._headed else box

    def _step(self, number: int, text: str, box: Box) -> list[Mark]:
        if not self._headed or not self.summed:
            return [self.heading(text, box)] * self._headed
        x, y, theme = box.left + 10, box.top + ROW / 2, self.theme
        return [
            Dots(points(x, y), 10, theme.ink),
            self.letter(str(number), x, y, 14, theme.background, bold=True, align=0.5),
            self.letter(text, x + 17, y, LABEL, theme.ink, room=box.width - 27),
        ]

    def _place_tiles(self, box: Box) -> list[Mark]:
        self._tiles = grid = tiles.Tiles(box, len(self._order), len(self.run.grid))
        self._places = max(0, 2 - math.floor(math.log10(self._heaviest)))
        self._room = grid.width - (19 if self._marked else 8)
        widest = self.letter.width(self._weight(-self._heaviest), _WEIGHT)
        self._numbered = grid.height >= 42 and 0.87 * widest <= self._room
        grid.footer = 15 * self._numbered
        marks: list[Mark] = [
            grid.ground(tile, self.theme.panel) for tile in range(self._marked, len(grid.cells))
        ]
        for tile, cell in enumerate(grid.cells[: self._marked]):
            colour = self.theme.accent(tile)
            marks.append(grid.ground(tile, colour, 0.13))
            if self._numbered:
                marks.append(
                    self.letter(
                        LETTERS[tile], cell.left + 4, cell.bottom - 10, _WEIGHT, colour, bold=True
                    )
                )
        return marks

    def _weight(self, weight: float) -> str:
        if 1e-2 < self._heaviest < 1e5 and abs(weight) < 10 * self._heaviest:
            return "× " + typeset(f"{weight:,.{self._places}f}")
        return "× " + figure(weight, 2)

    def _moving(self, position: int) -> list[Mark]:
        theme, grid = self.theme, self._tiles
        outputs = self._activations[position][self._order]
        plain = theme.muted if self._weighted else self.colour
        marks: list[Mark] = [grid.lines(slice(self._marked, None), outputs, self._outputs, plain)]
        for unit in range(self._marked):
            marks.append(
                grid.lines(
                    slice(unit, unit + 1),
                    outputs,
                    self._outputs,
                    theme.accent(unit),
                    theme.dash(unit),
                )
            )
        for weight, cell in zip(self._weights[position].tolist(), grid.cells * self._numbered):
            text = self._weight(weight)
            marks.append(
                self.letter(
                    text,
                    cell.right - 4,
                    cell.bottom - 10,
                    _WEIGHT,
                    theme.ink,
                    align=1,
                    room=self._room,
                )
            )
        if self._weighted:
            marks += self._terms(position)
        if self.summed:
            fit = self.run.fit[position]
            marks += self._fit.curve(self._sum, fit, self.colour)
            marks += self._sum.ends([(self.look.say("sum"), fit[-1], self.colour)] * self._headed)
        return marks

    def _terms(self, position: int) -> list[Mark]:
        """The weighted curves and the bias: all that is added up."""
        theme, plot, x = self.theme, self._plot, self.run.grid[self._samples]
        weighted = (
            self._weights[position, :, None]
            * self._activations[position][np.ix_(self._order, self._samples)]
        )
        marks: list[Mark] = [plot.line(x, weighted[self._marked :], theme.faint, 1)]
        for unit in reversed(range(self._marked)):
            marks.append(
                plot.line(x, weighted[unit], theme.accent(unit), 2.4, dash=theme.dash(unit))
            )
        ends = [
            (LETTERS[at], weighted[at, -1], theme.accent(at))
            for at in range(self._marked * self._numbered)
        ]
        if self._signed:
            bias = self._bias[position]
            marks.append(plot.line(x[[0, -1]], bias, theme.ink, 1.6, dash=(5, 5)))
            ends.append((self.look.say("bias"), bias, theme.ink))
        return [*marks, *plot.ends(ends)]


class Terms(Units):
    """The units and their weighted curves, where a neighbour shows the sum."""

    summed = False
