"""The network as a diagram whose lines are its weights, beside the fit."""

from itertools import pairwise

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, points
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.scenes.base import Panel, sparse
from animate.scenes.beats import Moment
from animate.scenes.bridge import Bridge
from animate.scenes.curves.fit import Fit
from animate.scenes.facts import check_parameters
from animate.style.look import Look

_WIDTHS = 12  # lines are painted in this many widths, a batch for each


class Diagram(Bridge):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        check_parameters(run, "network")
        self.title, self.alt = look.say("network.title"), look.say("network.alt", rows=len(run.x))
        self._fit = Fit(run, look)
        self.limits = dict(self._fit.limits)
        self._hidden = run.settings["hidden"]
        most = 24 if len(self._hidden) == 1 else 12
        self._shown = [sparse(count, most) for count in (1, *self._hidden, 1)]
        trained = self._weights(0 if run.diverged else -1)
        self._heaviest = [float(np.abs(each).max()) or 1 for each in trained]

    def _weights(self, position: int) -> list[Floats]:
        layers = self.run.layers_at(self.steps[position])
        return [w[np.ix_(*shown)] for (w, _), shown in zip(layers, pairwise(self._shown))]

    def _place(self, box: Box, panel: Panel) -> list[Mark]:
        say, theme = self.look.say, self.theme
        headed = self.labelled and box.width > 440
        left, right = box.halves(0.46, 30 if headed else 10)
        self._beside = self._fit.place(right, Panel(self.limits, self.colour, "brief"))
        marks = list(self._beside.still)
        if headed:
            heading, shown = say("network.width"), sum(map(len, self._shown[1:-1]))
            if shown < sum(self._hidden):
                heading = say(
                    "note", text=heading, note=say("shown", shown=shown, count=sum(self._hidden))
                )
            marks.append(self.heading(heading, left))
            for align, key, colour in (
                (0, "positive", self.colour),
                (1, "negative", theme.accent(0)),
            ):
                x, y = left.left + align * left.width, left.bottom - ROW / 2
                marks.append(
                    self.letter(say(f"network.{key}"), x, y, colour=colour, bold=True, align=align)
                )
            left = left.inset(top=ROW + 8, bottom=ROW * (len(self._hidden) > 1))
        self._place_nodes(left)
        return marks

    def _place_nodes(self, box: Box) -> None:
        theme, end = self.theme, min(15, box.width / 10)
        pitch = min(44, box.height / max(map(len, self._shown)))
        columns = np.linspace(box.left + end + 1, box.right - end - 1, len(self._shown))
        levels = [
            box.centre[1] + pitch * (np.arange(len(each)) - (len(each) - 1) / 2)
            for each in self._shown
        ]
        along = np.linspace(0, 1, 17)
        ease = along**2 * (3 - 2 * along)
        self._edges = [
            (
                x0 + (x1 - x0) * along,
                (a[:, None, None] + (b - a[:, None])[..., None] * ease).reshape(-1, len(along)),
            )
            for (x0, x1), (a, b) in zip(pairwise(columns), pairwise(levels))
        ]
        self._thickest = min(6, pitch * 0.36)
        inner = np.concatenate([points(x, y) for x, y in zip(columns[1:-1], levels[1:-1])])
        self._nodes: list[Mark] = [
            Dots(inner, min(9, 0.36 * pitch), theme.background, theme.ink, min(1.4, pitch / 9))
        ]
        for name, x in (("x", columns[0]), ("y", columns[-1])):
            self._nodes.append(Dots(points(x, box.centre[1]), end, theme.ink))
            self._nodes.append(
                self.letter(
                    name, x, box.centre[1] - 2, 1.25 * end, theme.background, bold=True, align=0.5
                )
            )

    def _moving(self, position: int) -> list[Mark]:
        marks: list[Mark] = []
        for weights, heaviest, (x, y) in zip(self._weights(position), self._heaviest, self._edges):
            levels = np.sign(weights.ravel()) * np.ceil(
                _WIDTHS * np.minimum(np.abs(weights.ravel()) / heaviest, 1)
            )
            thickest = self._thickest * (1 if min(weights.shape) == 1 else 0.5)
            for level in sorted(set(levels.tolist()), key=lambda each: (abs(each), each)):
                colour, dash = (
                    (self.colour, None) if level > 0 else (self.theme.accent(0), self.theme.dash(1))
                )
                width = 0.3 + thickest * abs(level) / _WIDTHS
                marks.append(
                    Shape(
                        points(x, y[levels == level]),
                        colour,
                        width,
                        dash=dash and (1.5 * width, 2 * width),
                    )
                )
        return marks + self._nodes + list(self._beside.at(Moment(self.steps[position])))
