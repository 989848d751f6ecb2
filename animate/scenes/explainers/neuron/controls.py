"""The neuron's formula with its numbers, and a slider for each knob."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, points, rectangle
from animate.marks.lettering import SMALLEST, Lettering
from animate.scenes.explainers.neuron.unit import Knobs, OneUnit
from animate.scenes.explainers.notation import function_symbol
from animate.style.numbers import typeset

FORMULA = 50  # its height


class Dial:
    """One knob's range. Its numbers keep their decimals, so that they do not jump about."""

    def __init__(self, values: Sequence[float]) -> None:
        """The last of the values is the trained one."""
        self.low, self.high = min(values), max(values)
        if min(abs(self.low), abs(self.high)) < 2 * (self.high - self.low):  # 0 is near
            self.low, self.high = min(self.low, 0), max(self.high, 0)
        largest = max(map(abs, values)) or 1
        finest = min(
            largest, 10 * abs(values[-1]) or largest, 10 * (self.high - self.low) or largest
        )
        decimals = 2 - math.floor(math.log10(max(finest, largest * 1e-6)))
        self._decimals = max(0, decimals)
        self._plain = 1e-3 < largest < 1e7
        self._digits = decimals + math.floor(math.log10(largest))

    def text(self, value: float) -> str:
        if not self._plain and value:
            return typeset(f"{value:.{min(max(self._digits, 2), 4)}e}")
        return typeset(f"{value:z,.{self._decimals if self._plain else 0}f}")


class Formula:
    """Symbols above, numbers below. Each number has a slot as wide as it will ever be."""

    def __init__(
        self,
        unit: OneUnit,
        dials: dict[str, Dial],
        names: Sequence[str],
        letter: Lettering,
        box: Box,
    ) -> None:
        """`names` are those of the output and of the inputs."""
        self._letter, self._dials, self._key = letter, dials, unit.key
        output, *inputs = names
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
            slot = Box(left, box.top, left + width, box.top + FORMULA - 3)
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


class Sliders:
    def __init__(
        self, dials: dict[str, Dial], labels: dict[str, str], letter: Lettering, box: Box
    ) -> None:
        """A row for each knob that has a label."""
        self._letter, self._dials, self._labels = letter, dials, labels
        theme, pitch = letter.theme, box.height / len(labels)
        self._size = 16 if pitch > 24 else 14
        widest = max(letter.width(label, self._size, bold=True) for label in labels.values())
        self._room = min(widest, 0.55 * box.width)
        self._left, self._tracks = box.left, {}
        self.still: list[Mark] = []
        for row, name in enumerate(labels):
            level = box.top + (row + 0.5) * pitch
            track = Box(box.left + self._room + 18, level, box.right - 10, level)
            self._tracks[name] = track
            self.still.append(Shape(points((track.left, track.right), level), theme.grid, 5))
            if dials[name].low <= 0 <= dials[name].high:
                zero = self._across(name, 0)
                self.still.append(Shape(points(zero, (level - 5, level + 5)), theme.faint, 1.5))
                if pitch > 34:
                    self.still.append(letter("0", zero, level + 15, SMALLEST, align=0.5))

    def _across(self, name: str, value: float) -> float:
        dial, track = self._dials[name], self._tracks[name]
        return track.left + track.width * (value - dial.low) / (dial.high - dial.low or 1)

    def marks(self, knobs: Knobs, turned: Sequence[str], ink: str) -> list[Mark]:
        theme, marks = self._letter.theme, list[Mark]()
        for name, label in self._labels.items():
            active, level = name in turned, self._tracks[name].top
            colour = ink if active else theme.muted
            text = self._letter(
                label, self._left, level, self._size, colour, bold=active, room=self._room
            )
            place = points(self._across(name, knobs[name]), level)
            handle = Dots(place, 8 if active else 6, colour, theme.background, 1.5)
            marks += [text, replace(handle, role="handle", key=name)]
        return marks
