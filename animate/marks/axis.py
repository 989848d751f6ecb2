"""One axis: its limits, its scale, and round places to put ticks."""

import math
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from animate.arrays import Floats, days
from animate.style.numbers import typeset

Ticks = list[tuple[float, str]]

# The steps of a date axis: numpy's unit, its length in days, and the round multiples of it.
_DATE_STEPS = (
    ("s", 1 / 86400, (1, 5, 15, 30)),
    ("m", 1 / 1440, (1, 5, 15, 30)),
    ("h", 1 / 24, (1, 3, 6, 12)),
    ("D", 1, (1, 2, 7, 14)),
    ("M", 30.4, (1, 2, 3, 6)),
    ("Y", 365.25, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000)),
)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    # "steps" is logarithmic but starts at 0, for iterations.
    kind: Literal["linear", "whole", "dates", "log", "steps"] = "linear"

    @classmethod
    def around(cls, *values: ArrayLike, margin: float = 0.06) -> "Axis":
        low = min(float(np.min(each)) for each in values)
        high = max(float(np.max(each)) for each in values)
        flat = high - low <= 1e-12 * abs(high) + 1e-200
        pad = (0.1 * abs(high) if abs(high) > 1e-200 else 1) if flat else margin * (high - low)
        return cls(low - pad, high + pad)

    def joined(self, other: "Axis") -> "Axis":
        return replace(self, low=min(self.low, other.low), high=max(self.high, other.high))

    def share(self, values: ArrayLike) -> Floats:
        """How far along the axis values lie. Those far off it are pulled in, for the renderer."""
        at, low, high = np.asarray(values, np.float64), self.low, self.high
        if self.kind == "log":
            at, low, high = np.log(np.maximum(at, 1e-300)), math.log(low), math.log(high)
        elif self.kind == "steps":
            at, low, high = np.log1p(at), math.log1p(low), math.log1p(high)
        return np.minimum(np.maximum((at - low) / (high - low), -100), 100)

    def ticks(self, most: int) -> Ticks:
        """Up to about `most` ticks with their labels."""
        if self.kind == "dates":
            ticks = _dates(self.low, self.high, most)
        elif self.kind == "log" and self.high > 4 * self.low:
            ticks = _powers(self.low, self.high, most)
        elif self.kind == "steps" and self.high >= 10:
            ticks = [(0, "0"), *_powers(10, self.high, most - 1, fine=False)]
        else:
            ticks = _even(self.low, self.high, most, whole=self.kind in ("whole", "steps"))
        slack = 1e-9 * (self.high - self.low) if self.kind != "log" else 0
        return [tick for tick in ticks if self.low - slack <= tick[0] <= self.high + slack]


def _even(low: float, high: float, most: int, whole: bool) -> Ticks:
    first = math.floor(math.log10((high - low) / (most + 1)))
    for power, factor in (
        (p, f) for p in range(max(first, 0) if whole else first, 309) for f in (1, 2, 5)
    ):
        step = factor * 10.0**power
        numbers = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(numbers) <= most:
            break
    places = [number * step for number in numbers]
    largest = max(map(abs, places), default=0)
    if not largest:
        return [(place, "0") for place in places]
    digits = math.floor(math.log10(largest) + 1e-9) - power
    if power < -4 or (largest >= 1e7 and digits < 4) or largest >= 1e13:
        return [
            (place, typeset(f"{place:.{max(digits, 0)}e}") if place else "0") for place in places
        ]
    marks = "," if whole or largest >= 1e4 else ""  # years have none
    return [
        (place, typeset(f"{place:{marks}.{max(0, -power)}f}") if place else "0") for place in places
    ]


def _powers(low: float, high: float, most: int, fine: bool = True) -> Ticks:
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
    options = [((1, 2, 5), 1), ((1, 3), 1)] if fine else []
    for factors, stride in [
        *options,
        *(((1,), stride) for stride in (1, 2, 3, 5, 10, 20, 50, 200)),
    ]:
        places = [float(f"{f}e{power}") for power in powers if power % stride == 0 for f in factors]
        places = [place for place in places if low <= place <= high]
        if len(places) <= most:
            break
    plain = all(1e-4 <= place < 1e7 for place in places)
    return [(place, f"{place:,.8g}" if plain else typeset(f"{place:.0e}")) for place in places]


def _dates(low: float, high: float, most: int) -> Ticks:
    steps = [(unit, length, each) for unit, length, multiples in _DATE_STEPS for each in multiples]
    unit, _, multiple = next((s for s in steps if s[1] * s[2] * most > high - low), steps[-1])
    ends = (np.array([low, high]) * 86400).astype("int64").astype("datetime64[s]")
    first, last = ends.astype(f"datetime64[{unit}]").astype("int64")
    origin = {"Y": 1970, "D": 3}.get(unit, 0)  # round years, and weeks from Monday
    numbers = np.arange(first - (first + origin) % multiple, last + 1, multiple)
    moments = numbers.astype(f"datetime64[{unit}]")
    if unit in "DMY":
        return list(zip(days(moments), map(str, moments)))
    labels = (
        str(each.astype("datetime64[s]"))[5 : None if unit == "s" else -3] for each in moments
    )
    return list(
        zip(days(moments), (each.replace("T", " ")[6 * (high - low < 1) :] for each in labels))
    )
