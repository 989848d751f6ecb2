"""The neuron's formula, with the numbers of the moment."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.marks.lettering import Lettering
from animate.scenes.explainers.neuron.dial import Dials
from animate.scenes.explainers.neuron.names import Names
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.notation import function_symbol

HEIGHT = 50


class Formula:
    """Symbols above, numbers below. Each number has a slot as wide as it will ever be."""

    def __init__(
        self, unit: OneUnit, dials: Dials, names: Names, letter: Lettering, box: Box
    ) -> None:
        self._letter, self._dials, self._key = letter, dials, unit.key
        output, *inputs = names.symbols
        terms: list[str] = []
        for weight, symbol in zip(unit.weights, inputs):
            terms += [weight, f"× {symbol} +"]
        terms.append("b")
        if unit.activation != "linear":
            terms = [f"{function_symbol(unit.activation)}(", *terms, ")"]
        elif "v" in dials:
            terms = ["(", *terms, ")"]
        if "v" in dials:
            terms = ["v", "×", *terms]
        if "c" in dials:
            terms += ["+", "c"]
        terms = [f"{output} =", *terms]
        self._bracketed = {now for before, now in pairwise(terms) if before.endswith("+")}

        widths = np.array([self._width(term) + 0.22 for term in terms])
        self._size = size = min(25, box.width / widths.sum())
        lefts = box.centre[0] + size * (np.cumsum(widths) - widths - widths.sum() / 2)
        self._slots: dict[str, Box] = {}
        self.still: list[Mark] = []
        for term, left, width in zip(terms, lefts.tolist(), (size * widths).tolist()):
            slot = Box(left, box.top, left + width, box.top + HEIGHT - 3)
            if term in dials:
                self._slots[term] = slot
            else:
                sign = letter(term, slot.centre[0], slot.top + 32, size, align=0.5)
                self.still.append(sign.meaning("formula"))

    def _text(self, name: str, value: float) -> str:
        text = self._dials[name].text(value)
        return f"({text})" if text.startswith("−") and name in self._bracketed else text

    def _width(self, term: str) -> float:
        if dial := self._dials.get(term):
            texts = (self._text(term, value) for value in (dial.low, dial.high))
            return max(self._letter.width(text, 1, bold=True) for text in texts) + 0.1
        return self._letter.width(term, 1)

    def marks(self, knobs: Knobs, turned: Sequence[str], ink: str) -> list[Mark]:
        letter, theme, marks = self._letter, self._letter.theme, list[Mark]()
        for name, slot in self._slots.items():
            colour, x = theme.muted if name == "c" else theme.ink, slot.centre[0]
            if name in turned:
                colour = ink
                marks.append(rectangle(slot, ink, 0.12, radius=6))
            text = self._text(name, knobs[name])
            number = letter(text, x, slot.top + 32, self._size, colour, bold=True, align=0.5)
            marks.append(letter(name, x, slot.top + 10, 16, colour, align=0.5))
            marks.append(number.meaning(f"formula {name}", self._key))
        return marks
