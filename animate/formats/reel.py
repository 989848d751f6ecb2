"""What a writer is given: pictures, durations and captions."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from animate.marks.kinds import Mark
from animate.progress import Report, silent
from animate.style.look import Look

if TYPE_CHECKING:
    from animate.painters.raster import Raster

Pixels = NDArray[np.uint8]
Packed = NDArray[np.uint32]  # a pixel as one number, with red in its lowest byte
Places = NDArray[np.intp]  # pixels, numbered row by row

# Painting empties the processor's caches, so the marks of this many frames are made in one go.
_TOGETHER = 8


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
    _of_thread: threading.local = field(default_factory=threading.local, init=False, repr=False)

    def __len__(self) -> int:
        return len(self.durations)

    def ticks(self, rate: float) -> list[int]:
        """The durations in whole ticks, with the rounding spread so that the total is right."""
        ends = [round(end * rate + 1e-6) for end in accumulate(self.durations, initial=0.0)]
        return [end - start for start, end in pairwise(ends)]

    def pixels(self, index: int) -> Pixels:
        """A frame as (height, width, RGBA), in a buffer that the thread's next call reuses."""
        if not hasattr(self._of_thread, "raster"):
            self._of_thread.raster = self._new_raster()
        raster = self._of_thread.raster
        del self._of_thread.raster  # for good, if an error or Ctrl-C leaves it half painted
        rgba = raster.frame(self.moving(index))
        self._of_thread.raster = raster
        return rgba

    def changes(self, frames: Sequence[int]) -> Iterator[tuple[Pixels, Places | None]]:
        """Frames in one buffer, each with where it differs from the last (None for the first)."""
        raster, first = self._new_raster(), True
        for start in range(0, len(frames), _TOGETHER):
            self.report("drawing", frames[start] / len(self))
            for marks in [self.moving(index) for index in frames[start : start + _TOGETHER]]:
                places = raster.show(marks)
                yield raster.rgba, None if first else places
                first = False

    def _new_raster(self) -> "Raster":
        from animate.painters.raster import Raster  # and with it matplotlib, which is slow to load

        size = self.look.size
        return Raster(size.width, size.height, size.scale, self.still)


def packed(pixels: Pixels) -> Packed:
    return pixels.view("<u4").ravel()
