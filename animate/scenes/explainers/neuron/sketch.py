"""The neuron as a diagram."""

from collections.abc import Sequence

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.lettering import Lettering
from animate.scenes.explainers.arrows import arrow
from animate.scenes.explainers.neuron.controls import Dial
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.notation import function_symbol


class Sketch:
    """An arrow is as thick as its weight is large."""

    def __init__(
        self,
        unit: OneUnit,
        dials: dict[str, Dial],
        names: Sequence[str],
        letter: Lettering,
        box: Box,
    ) -> None:
        self._letter, self._dials = letter, dials
        theme, (output, *inputs) = letter.theme, names
        end = letter(
            output,
            box.right,
            box.top + 0.4 * box.height,
            17,
            theme.ink,
            align=1,
            room=0.3 * box.width,
        )
        x, y = (box.left + 16 + end.box.left) / 2, end.y
        radius = min(24, 0.26 * box.height)
        self.still: list[Mark] = [end]
        self._arrows = {"b": np.array([(x, box.bottom - 4), (x, y + radius + 2)])}
        self._arrows["v"] = np.array([(x + radius + 2, y), (end.box.left - 6, y)])
        for at, (weight, name) in enumerate(zip(unit.weights, inputs)):
            rise = (at - (len(inputs) - 1) / 2) * 0.5 * box.height
            self.still.append(letter(name, box.left, y + rise, 17, theme.ink))
            self._arrows[weight] = np.array(
                [(box.left + 20, y + rise), (x - radius - 2, y + rise / 4)]
            )
        symbol = "+" if unit.activation == "linear" else function_symbol(unit.activation)
        self.still.append(
            Dots(points(x, y), radius, theme.panel, theme.ink, 1.5, role="node", key=unit.key)
        )
        self.still.append(letter(symbol, x, y - 1, 22, theme.ink, align=0.5, room=1.7 * radius))

    def marks(self, knobs: Knobs, turned: Sequence[str], ink: str) -> list[Mark]:
        theme, marks = self._letter.theme, list[Mark]()
        for name, (start, end) in self._arrows.items():
            colour, width = ink if name in turned else theme.faint, 2.0
            if dial := self._dials.get(name):
                width = 1 + 4 * abs(knobs[name]) / (max(-dial.low, dial.high) or 1)
                x, y = (start + end) / 2 + {"b": (14, 2), "w₂": (4, 14)}.get(name, (2, -15))
                marks.append(
                    self._letter(
                        name, x, y, 17, ink if name in turned else theme.muted, bold=True, align=0.5
                    )
                )
            marks += arrow(start, end, colour, width)
        return marks
