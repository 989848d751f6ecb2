"""The network as a diagram of its weights and biases, beside the fit."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Dots, Key, Mark, Shape, Unit, Weight, points
from animate.marks.legend import Entry, Legend, line_entry
from animate.marks.lettering import LABEL, SMALLEST
from animate.marks.plot import ROW
from animate.model.network import Layer
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed, Scene, sparse, together
from animate.scenes.beats import Moment
from animate.scenes.curves.fit import Fit
from animate.scenes.facts import check_parameters, settled
from animate.style.look import Look

_GRADES = 12  # lines and discs come in this many sizes, and each size is one mark


class Diagram(Scene):
    """It shows the numbers as they were trained, so that the data's units do not size the lines."""

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self._history = check_parameters(run, "network")
        self.title, self.alt = look.say("network.title"), look.say("network.alt", rows=len(run.x))
        self._fit = Fit(run, look)
        self.limits, self.excursions = self._fit.limits, self._fit.excursions
        self._sizes = self._history.architecture.sizes
        self._shown = [sparse(count, 20 if len(self._sizes) == 3 else 12) for count in self._sizes]
        trained = self._layers(settled(run)[-1])
        self._heaviest = [float(np.abs(layer.weights).max()) or 1 for layer in trained]
        self._largest_bias = max(float(np.abs(layer.biases).max()) for layer in trained) or 1

    def _layers(self, step: int) -> list[Layer]:
        """Only the units that are drawn."""
        return [
            Layer(layer.weights[np.ix_(inputs, units)], layer.biases[units], layer.activation)
            for layer, (inputs, units) in zip(
                self._history.network(step).layers, pairwise(self._shown)
            )
        ]

    def _inks(self, panel: Panel) -> tuple[str, str]:
        """For positive and negative numbers: two that the curve beside them does not have."""
        accents = [self.theme.accent(number) for number in (1, 2, 3)]
        positive, negative = (
            [each for each in accents if each != panel.colour][:2]
            if len(set(accents)) > 2
            else accents[:2]
        )
        return self.look.ink(positive, "positive"), self.look.ink(negative, "negative")

    def _signs(self, panel: Panel) -> list[Entry]:
        positive, negative = self._inks(panel)
        return [
            line_entry(self.look.say("network.positive"), positive),
            line_entry(self.look.say("network.negative"), negative, dash=self.theme.dash(1)),
        ]

    def legend(self, panel: Panel) -> list[Entry]:
        return self._fit.legend(panel)

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        say, brief = self.look.say, replace(panel, detail="brief")
        left, right = box.halves(0.47 if box.wide else 0.58, 30 if panel.full else 10)
        still: list[Mark] = []
        if panel.full:
            shown, count = sum(map(len, self._shown[1:-1])), sum(self._sizes[1:-1])
            text = (
                say("network.key.some", shown=shown, count=count)
                if shown < count
                else say("network.key")
            )
            heading = self.letter.paragraph(text, left.width, LABEL)
            still += heading.at(left.left, left.top + max(ROW, heading.height) / 2)
            signs = Legend(self.letter, self._signs(panel), left.width)
            left = left.inset(top=max(ROW, heading.height) + 6)
            still += signs.at(left._replace(top=left.bottom - signs.height))
            left = left.inset(bottom=signs.height)
            legend = Legend(
                self.letter,
                [line_entry(say("network"), self.theme.fit), *self.legend(brief)],
                right.width,
            )
            still += legend.at(right, align=1)
            right = right.inset(top=legend.height)
        return together(self._fit.place(right, brief), self._diagram(left, panel), still=still)

    def _diagram(self, box: Box, panel: Panel) -> Placed:
        theme, inks, end = self.theme, self._inks(panel), min(13, box.width / 10)
        pitch = min(44, box.height / max(map(len, self._shown)))
        radius, thickest = min(12, 0.45 * pitch), min(6, pitch * 0.36)
        margin = end + 1 + (2.6 * end if panel.full else 0)  # the output node has its name after it
        columns = np.linspace(box.left + end + 1, box.right - margin, len(self._shown))
        nodes = [
            points(x, box.centre[1] + pitch * (np.arange(len(each)) - (len(each) - 1) / 2))
            for x, each in zip(columns, self._shown)
        ]
        units = [[Unit(depth, n) for n in each.tolist()] for depth, each in enumerate(self._shown)]
        edges = [_edges(*pair) for pair in pairwise(nodes)]
        joins = [[Weight(a, b) for a in before for b in after] for before, after in pairwise(units)]
        centres = np.concatenate(nodes[1:])
        keys: list[Key] = [unit for layer in units[1:] for unit in layer]
        rings: list[Mark] = [
            Dots(centres, radius, theme.background, theme.muted, min(1.2, pitch / 9)).meaning(
                "node", keys
            ),
            Dots(nodes[0], end, theme.ink).meaning("node", units[0][0]),
        ]
        if 1.25 * end >= SMALLEST:
            x, y = nodes[0][0]
            rings.append(
                self.letter("x", x, y - 2, 1.25 * end, theme.background, bold=True, align=0.5)
            )
        if panel.full:
            x, y = nodes[-1][0]
            rings.append(self.letter("→ y", x + radius + 3, y - 1, LABEL, theme.ink, bold=True))

        def at(moment: Moment) -> list[Mark]:
            layers, marks = self._layers(moment.step), list[Mark]()
            for layer, heaviest, paths, names in zip(layers, self._heaviest, edges, joins):
                widest = thickest * (1 if min(layer.weights.shape) == 1 else 0.5)
                for size, negative, picked in _grades(layer.weights.ravel() / heaviest):
                    width = 0.3 + widest * size
                    dash = (1.5 * width, 2 * width) if negative and theme.dash(1) else None
                    line = Shape(paths[picked].reshape(-1, 2), inks[negative], width, dash=dash)
                    marks.append(line.meaning("weight", [names[at] for at in picked]))
            marks += rings
            biases = np.concatenate([layer.biases for layer in layers])
            for size, negative, picked in _grades(biases / self._largest_bias):
                # A disc's area is its bias. Without colours, a negative one is a diamond.
                disc = Dots(centres[picked], 0.85 * radius * size**0.5, inks[negative])
                if negative and theme.dash(1):
                    disc = replace(disc, radius=0.8 * disc.radius, marker="diamond")
                marks.append(disc.meaning("bias", [keys[at] for at in picked]))
            return marks

        return Placed([], at)


def _edges(sources: Floats, targets: Floats) -> Floats:
    """A gentle S from each source to each target, with a row of NaN after it to lift the pen."""
    along = np.append(np.linspace(0, 1, 13), np.nan)
    shares = np.column_stack([along, along**2 * (3 - 2 * along)])
    starts, ways = sources[:, None, None], (targets - sources[:, None])[:, :, None]
    return (starts + ways * shares).reshape(-1, len(along), 2)


def _grades(shares: Floats) -> list[tuple[float, bool, list[int]]]:
    """Each size (0 to 1) and sign that occurs, smallest first, with the positions that have it."""
    grades = np.sign(shares) * np.ceil(_GRADES * np.minimum(np.abs(shares), 1))
    return [
        (abs(grade) / _GRADES, grade < 0, np.flatnonzero(grades == grade).tolist())
        for grade in sorted(set(grades.tolist()), key=lambda each: (abs(each), each))
    ]
