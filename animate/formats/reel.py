"""What a writer is given: pictures, durations and captions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from animate.marks.kinds import Mark
from animate.painters.raster import Raster
from animate.progress import Report, silent
from animate.style.look import Look

Pixels = NDArray[np.uint8]


@dataclass(frozen=True)
class Reel:
    look: Look
    durations: Sequence[float]  # in seconds
    still: Sequence[Mark]  # what is under every frame
    moving: Callable[[int], Sequence[Mark]]  # and what a frame paints over it
    caption: Callable[[int], str]  # a frame's counter, as text
    title: str
    alt: str
    command: str
    loop: bool
    coarseness: int = 0  # above 0, colours may be given up for bytes
    report: Report = silent
    iterations: Sequence[int | None] = ()  # of each frame, where it shows one
    stops: Sequence[int] = ()  # the frames on which an explainer's stages end
    narrow: Callable[[], "Reel"] | None = None  # the same frames, laid out for a phone

    def __len__(self) -> int:
        return len(self.durations)

    def ticks(self, rate: float) -> list[int]:
        """The durations in whole ticks, with the rounding spread so that the total is right."""
        ends = [round(end * rate + 1e-6) for end in accumulate(self.durations, initial=0.0)]
        return [end - start for start, end in pairwise(ends)]

    @cached_property
    def _raster(self) -> Raster:
        size = self.look.size
        return Raster(size.width, size.height, size.scale, self.still)

    def pixels(self, index: int) -> Pixels:
        """A frame as (height, width, RGBA), in a buffer that the next call paints over."""
        return self._raster.frame(self.moving(index))

    def frame(self, index: int) -> Pixels:
        """`pixels`, counted as progress."""
        self.report("drawing", index / len(self))
        return self.pixels(index)
