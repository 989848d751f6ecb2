"""Equations set out in two rows, the symbols above their numbers, and wrapped to fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from animate.marks.box import Box
from animate.marks.kinds import Text
from animate.marks.lettering import Lettering
from animate.scenes.explainers.backprop.arithmetic import Equation, Number, written
from animate.scenes.explainers.backprop.inks import ink
from animate.style.look import Look

_SIGNS = ("+", "−", "×", "÷", "=")
_SIZES: tuple[float, ...] = (22, 20, 18, 17, 16, 15, 14)  # of the numbers
_SYMBOL = 0.8  # the size of a symbol, beside its number's
_APART = 2.2  # between equations on one line, in sizes


@dataclass
class Written:
    """One equation's marks, in the order in which they appear."""

    formula: list[Text]  # the symbols, the signs and the notes
    operands: list[Text]
    result: Text

    @property
    def marks(self) -> list[Text]:
        return [*self.formula, *self.operands, self.result]


class _Column(NamedTuple):
    equation: int
    term: Number | str
    text: str  # in the row of numbers
    width: float


class Worksheet:
    """The equations of one stage. `least` is their height when they take the fewest lines."""

    def __init__(self, look: Look, equations: Sequence[Equation], width: float) -> None:
        self._look, self._letter, self._equations = look, Lettering(look.colours), equations
        self._noted = any(number.note for each in equations for number in each.operands)
        wrapped = {size: self._wrap(size, width) for size in _SIZES}
        fitting = [size for size in _SIZES if self._widest(wrapped[size], size) <= width]
        self._wrapped = {size: wrapped[size] for size in fitting or _SIZES[-1:]}
        self.least = self._height(min(self._wrapped, key=lambda size: len(wrapped[size])))

    def _pitch(self, size: float) -> float:
        return self._symbol_size(size) * (2.4 if self._noted else 1.2) + 1.3 * size

    def _height(self, size: float) -> float:
        return len(self._wrapped[size]) * self._pitch(size)

    def write(self, box: Box) -> list[Written]:
        """In the largest type that fits the box."""
        size = max(each for each in self._wrapped if self._height(each) <= box.height + 1e-6)
        letter, small = self._letter, self._symbol_size(size)
        muted = letter.theme.muted
        formulas: list[list[Text]] = [[] for _ in self._equations]
        numbers: list[list[Text]] = [[] for _ in self._equations]
        top = box.centre[1] - self._height(size) / 2
        for line in self._wrapped[size]:
            left = box.centre[0] - self._widest([line], size) / 2
            upper = top + 0.55 * small
            lower = upper + 0.6 * small + 0.55 * size
            for at, (equation, term, text, width) in enumerate(line):
                if at and equation != line[at - 1].equation:
                    left += _APART * size
                x = left + width / 2
                left += width
                if isinstance(term, str):
                    sign = letter(text, x, lower, size, muted, align=0.5).meaning("sign", equation)
                    formulas[equation] += [letter(text, x, upper, small, muted, align=0.5), sign]
                    continue
                colour = ink(self._look, term)
                symbol = letter(term.symbol, x, upper, small, colour, align=0.5)
                formulas[equation].append(symbol.meaning("symbol", term.key))
                if term.note:
                    level = lower + 0.55 * size + 0.6 * small
                    formulas[equation].append(letter(term.note, x, level, small, muted, align=0.5))
                mark = letter(text, x, lower, size, colour, bold=True, align=0.5)
                numbers[equation].append(mark.meaning(f"written {term.role}", term.key))
            top += self._pitch(size)
        return [Written(formula, each[:-1], each[-1]) for formula, each in zip(formulas, numbers)]

    def _wrap(self, size: float, width: float) -> list[list[_Column]]:
        """An equation starts a line unless all of it fits, and breaks only before + or =."""
        lines: list[list[_Column]] = []
        for number, equation in enumerate(self._equations):
            columns = self._columns(number, equation, size)
            if lines and self._widest([lines[-1] + columns], size) <= width:
                lines[-1] += columns
                continue
            starts = [at for at, column in enumerate(columns) if column.term in ("+", "=")]
            lines.append([])
            for start, end in zip([0, *starts], [*starts, len(columns)]):
                if lines[-1] and self._widest([lines[-1] + columns[start:end]], size) > width:
                    lines.append([])
                lines[-1] += columns[start:end]
        return lines

    def _columns(self, number: int, equation: Equation, size: float) -> list[_Column]:
        measure, small = self._letter.width, self._symbol_size(size)
        columns: list[_Column] = []
        for term in (*equation.terms, "=", equation.result):
            if isinstance(term, str):
                padding = 0.5 * size if term in _SIGNS else 0.05 * size
                columns.append(_Column(number, term, term, measure(term, size) + padding))
                continue
            text = term.text
            if term is not equation.result:
                text = written(term.value, equation.extra)
                if term.value < 0 and columns and columns[-1].term in _SIGNS:
                    text = f"({text})"
            labels = (measure(term.symbol, small), measure(term.note, small))
            columns.append(_Column(number, term, text, max(measure(text, size, True), *labels)))
        return columns

    @staticmethod
    def _widest(lines: list[list[_Column]], size: float) -> float:
        def width(line: list[_Column]) -> float:
            gaps = len({column.equation for column in line}) - 1
            return sum(column.width for column in line) + gaps * _APART * size

        return max(map(width, lines), default=0)

    @staticmethod
    def _symbol_size(size: float) -> float:
        return max(13, _SYMBOL * size)
