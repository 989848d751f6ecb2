"""Sums that a reader can check by hand: true numbers, each with as many digits as that takes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from animate.marks.kinds import Key
from animate.style.numbers import typeset

_MOST_EXTRA = 12  # digits; a float has no more to give


class Number(NamedTuple):
    symbol: str
    value: float
    role: str  # what it is of its unit or weight, such as "value", "bias" or "gradient"
    key: Key | None = None
    note: str = ""  # written under it
    extra: int = 0  # digits beyond the usual ones

    @property
    def digits(self) -> int:
        """The extra ones, and one more if it would end on a half, which rounds either way."""
        on_a_half = len(_roundings(self.value, self.extra)) > 1
        return self.extra + 1 if on_a_half else self.extra

    @property
    def text(self) -> str:
        return written(self.value, self.digits)


@dataclass(frozen=True)
class Equation:
    """`terms` are numbers and the signs between them. `work` does what those signs say."""

    terms: tuple[Number | str, ...]
    result: Number
    work: Callable[..., float]

    @property
    def operands(self) -> list[Number]:
        return [term for term in self.terms if isinstance(term, Number)]

    @cached_property
    def extra(self) -> int:
        """The fewest further digits with which the written operands give the written result."""
        digits = self.result.digits
        for extra in range(self.result.extra, _MOST_EXTRA):
            try:
                by_hand = self.work(*(_rounded(each.value, extra) for each in self.operands))
            except (ArithmeticError, ValueError):  # such as the logarithm of what rounded to 0
                continue
            if _roundings(by_hand, digits) == _roundings(self.result.value, digits):
                return extra
        return _MOST_EXTRA


def products(pairs: list[tuple[Number, Number]], added: list[Number], result: Number) -> Equation:
    """a × b + c × d + … and then the added numbers."""
    terms: list[Number | str] = []
    for first, second in pairs:
        terms += ["+", first, "×", second]
    for number in added:
        terms += ["+", number]

    def work(*values: float) -> float:
        paired = values[: 2 * len(pairs)]
        return sum(a * b for a, b in zip(paired[::2], paired[1::2])) + sum(values[len(paired) :])

    return Equation(tuple(terms[1:]), result, work)


def product(factors: list[Number], result: Number) -> Equation:
    terms = [term for factor in factors for term in ("×", factor)]
    return Equation(tuple(terms[1:]), result, lambda *values: math.prod(values))


def written(value: float, extra: int = 0) -> str:
    """With two decimals, or more where it is small, or fewer where it is large or exact."""
    if value == 0:
        return "0"
    power = math.floor(math.log10(abs(float(f"{value:.{2 + extra}e}"))))
    if power < -4:
        return typeset(f"{value:.{1 + extra}e}")
    if power > 5:
        return typeset(f"{value:.{2 + extra}e}")
    decimals = max(2, 1 - power) if power < 2 else 3 - power
    text = f"{value:,.{max(decimals + extra, 0)}f}"
    if "." in text and float(text.replace(",", "")) == value:
        text = text.rstrip("0").rstrip(".")
    return typeset(text)


def digits_apart(first: float, second: float) -> int:
    """The extra digits that it takes to tell two numbers apart."""
    differing = (n for n in range(_MOST_EXTRA) if _rounded(first, n) != _rounded(second, n))
    return next(differing, 0)


def _roundings(value: float, extra: int) -> set[str]:
    """Two for a value that ends on a half, as people round that up or to even. Else one."""
    return {written(value * nudge, extra) for nudge in (1 - 1e-13, 1 + 1e-13)}


def _rounded(value: float, extra: int) -> float:
    return float(written(value, extra).replace("−", "-").replace(",", ""))
