"""Picture sizes. Layout is in design units, of which the blog size has 800 × 450."""

import math
import re
from dataclasses import dataclass, replace
from typing import Any

from animate import limits
from animate.options import require

SMALLEST = 100
PHONE = 390  # the width of a phone's screen, as web pages count pixels


@dataclass(frozen=True)
class Size:
    width: int
    height: int
    zoom: float = 1  # above 1, type and lines are larger for the picture
    narrow: bool = False  # laid out for a phone's column, with a design unit for each pixel there

    @property
    def scale(self) -> float:
        """Pixels in a design unit. Any shape gets the same area, unless a side would be cramped."""
        if self.narrow:
            return self.width / PHONE
        by_area = self.zoom * math.sqrt(self.width * self.height / (800 * 450))
        return min(by_area, self.width / 500, self.height / 340)

    @classmethod
    def unscaled(cls, width: int, height: int) -> "Size":
        """A size with one pixel for each design unit."""
        return cls(width, height, math.sqrt(800 * 450 / (width * height)))

    def shrunk(self, share: float) -> "Size":
        return replace(self, width=round(self.width * share), height=round(self.height * share))

    def __str__(self) -> str:
        named = (name for name, size in SIZES.items() if size == self)
        return next(named, f"{self.width}x{self.height}")


SIZES = {
    "blog": Size(800, 450),
    "slide": Size(1920, 1080, zoom=1.1),
    "square": Size(1080, 1080),
    "portrait": Size(1080, 1440),
    "phone": Size(780, 1320, narrow=True),
}


def read_size(value: Any) -> Size:
    if isinstance(value, Size):
        return value
    if isinstance(value, str) and value.lower() in SIZES:
        return SIZES[value.lower()]
    width, height = map(int, re.split("[xX×]", value) if isinstance(value, str) else value)
    require(min(width, height) >= SMALLEST and max(width, height) <= limits.SIDE)
    return Size(width, height)
