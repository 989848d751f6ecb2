"""The range of one knob, and how its numbers are written."""

import math
from collections.abc import Sequence

from animate.style.numbers import typeset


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
        self._plain = 1e-4 < largest < 1e7
        self._digits = decimals + math.floor(math.log10(largest))

    def text(self, value: float) -> str:
        if not self._plain and value:
            return typeset(f"{value:.{min(max(self._digits, 2), 4)}e}")
        return typeset(f"{value:z,.{self._decimals if self._plain else 0}f}")


Dials = dict[str, Dial]  # by the letter of each knob
