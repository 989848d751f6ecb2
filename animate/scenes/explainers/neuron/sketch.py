"""The neuron as a diagram."""

from collections.abc import Sequence

from animate.marks.arrows import arrow
from animate.marks.box import Box
from animate.marks.kinds import Dots, Key, Mark, Unit, Weight, points
from animate.marks.lettering import Lettering
from animate.scenes.explainers.neuron.dial import Dials
from animate.scenes.explainers.neuron.names import Names
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.notation import function_symbol

# From the middle of each arrow to its letter.
_BESIDE = {"w": (2, -15), "w₁": (2, -15), "w₂": (4, 14), "b": (14, 2), "v": (2, -15)}


class Sketch:
    """An arrow is as thick as its weight is large."""

    def __init__(
        self, unit: OneUnit, dials: Dials, names: Names, letter: Lettering, box: Box
    ) -> None:
        self._letter, self._dials = letter, dials
        theme, (output, *inputs) = letter.theme, names.symbols
        y, radius = box.top + 0.4 * box.height, min(24, 0.26 * box.height)
        end = letter(output, box.right, y, 17, theme.ink, align=1, room=0.3 * box.width)
        x = (box.left + 16 + end.box.left) / 2
        symbol = "+" if unit.activation == "linear" else function_symbol(unit.activation)
        if not letter.fits(symbol, 1.7 * radius):
            symbol = "f"
        self.still: list[Mark] = [
            end,
            Dots(points(x, y), radius, theme.panel, theme.ink, 1.5, role="node", key=unit.key),
            letter(symbol, x, y - 1, 22, theme.ink, align=0.5, room=1.7 * radius),
        ]

        self._arrows = {
            "b": points(x, (box.bottom - 4, y + radius + 2)),
            "v": points((x + radius + 2, end.box.left - 6), y),
        }
        self._keys: dict[str, Key] = {"b": unit.key}
        if "v" in dials:
            self._keys["v"] = Weight(unit.key, Unit(2, unit.target))
        for at, (weight, name) in enumerate(zip(unit.weights, inputs)):
            rise = (at - (len(inputs) - 1) / 2) * 0.5 * box.height
            self.still.append(letter(name, box.left, y + rise, 17, theme.ink))
            self._arrows[weight] = points((box.left + 20, x - radius - 2), (y + rise, y + rise / 4))
            if not unit.mixed:
                self._keys[weight] = Weight(Unit(0, at), unit.key)

    def marks(self, knobs: Knobs, turned: Sequence[str], ink: str) -> list[Mark]:
        theme, marks = self._letter.theme, list[Mark]()
        for name, (start, end) in self._arrows.items():
            width = 2.0
            if dial := self._dials.get(name):
                width = 1 + 4 * abs(knobs[name]) / (max(-dial.low, dial.high) or 1)
                x, y = (start + end) / 2 + _BESIDE[name]
                colour = ink if name in turned else theme.muted
                marks.append(self._letter(name, x, y, 17, colour, bold=True, align=0.5))
            parts = arrow(start, end, ink if name in turned else theme.faint, width)
            marks += [part.meaning("arrow", self._keys.get(name)) for part in parts]
        return marks
