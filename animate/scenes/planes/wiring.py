"""A diagram's weights as lines of their thickness, and its biases as dots of their size."""

from itertools import pairwise

import numpy as np

from animate.marks.kinds import Dots, Key, Mark, Shape, Unit, points
from animate.marks.legend import Entry, dot_entry, line_entry
from animate.model.network import Network
from animate.scenes.planes.diagram import Diagram
from animate.scenes.planes.inks import mix
from animate.scenes.planes.subject import Subject
from animate.style.themes import Dash

_WIDTHS = 8  # lines are painted in this many widths, a batch for each


class Wiring:
    """Sizes are against the heaviest weight of each layer of the `trained` network.

    Where no two colours are free, a negative weight is dashed and a negative bias is hollow.
    """

    def __init__(self, subject: Subject, trained: Network) -> None:
        self._look, self._theme = subject.look, subject.inks.theme
        self.negative, self.positive = subject.inks.signs(subject.look)
        self.plain = self.negative == self.positive
        self._heaviest = [float(np.abs(layer.weights).max()) or 1 for layer in trained.layers]

    def key(self) -> list[Entry]:
        say = self._look.say
        return [
            line_entry(say("network.positive"), self.positive, 3.5),
            line_entry(say("network.negative"), self.negative, 3.5, self._dash(2)),
            dot_entry(say("bias"), Dots(points(0, 0), 4, self._theme.faint)),
        ]

    def edges(self, diagram: Diagram, network: Network) -> list[Mark]:
        marks: list[Mark] = []
        for at, (layer, shown) in enumerate(zip(network.layers, pairwise(diagram.shown))):
            weights = layer.weights[np.ix_(*shown)].ravel()
            sizes = np.ceil(_WIDTHS * np.minimum(np.abs(weights) / self._heaviest[at], 1))
            levels = np.where(weights < 0, -sizes, sizes).astype(int)
            thickest = float(np.clip(24 / np.sqrt(len(weights)), 1.8, 5))
            for level in sorted(set(levels.tolist()), key=lambda each: (abs(each), each)):
                chosen, strength = np.flatnonzero(levels == level), abs(level) / _WIDTHS
                width = 0.3 + thickest * strength
                ink = self.negative if level < 0 else self.positive
                colour = mix(self._theme.background, ink, 0.15 + 0.85 * strength)
                keys: list[Key] = [diagram.keys[at][each] for each in chosen.tolist()]
                path = diagram.paths[at][chosen].reshape(-1, 2)
                dash = self._dash(width) if level < 0 else None
                marks.append(Shape(path, colour, width, dash=dash, role="weight", key=keys))
        return marks

    def biases(self, diagram: Diagram, network: Network) -> list[Mark]:
        """A dot on each node's corner, whose area grows with the bias."""
        background, marks = self._theme.background, list[Mark]()
        for at, layer in enumerate(network.layers, 1):
            for unit, cell in zip(diagram.shown[at].tolist(), diagram.cells[at]):
                bias = float(layer.biases[unit])
                size = min(abs(bias) / self._heaviest[at - 1], 1.5) ** 0.5
                radius = round(1 + min(4, cell.width / 8) * size, 1)
                fill, rim = self.positive, background
                if bias < 0:
                    fill, rim = (background, self.negative) if self.plain else (self.negative, rim)
                corner = points(cell.left + 2, cell.top + 2)
                marks.append(Dots(corner, radius, fill, rim, role="bias", key=Unit(at, unit)))
        return marks

    def _dash(self, width: float) -> Dash:
        return (1 + width, 2 + 1.6 * width) if self.plain else None
