"""Painting into pixels, without painting again what is as it was in the last frame.

A mark is always painted whole, for Agg's smoothing changes a little where a line is clipped. So
marks go onto a draft, and only the rectangles in which something moved are copied from there.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from animate.marks.kinds import Mark, Text
from animate.painters.agg import Renderer
from animate.painters.damage import Rectangle, matches, merged
from animate.painters.paint import Painter

_SETTLED = 2  # frames without change, after which a mark is likely to stay


def grain(scale: float) -> float:
    """How finely curves are placed, in pixels. In a small picture they are exact.

    In a large one a move of under a fifth of a pixel cannot be seen, and would still change the
    tones all along a curve's edges.
    """
    return 1 / 5 if scale >= 1.5 else 0


@dataclass(slots=True)
class _Painted:
    mark: Mark
    extent: Rectangle
    age: int = 0  # the frames for which it has not changed
    under: bytes | None = None  # for a text: the pixels that it was painted over,
    result: NDArray[np.uint32] | None = None  # and what came of that


class Raster:
    """The pixels are always those of a plain, full painting, whatever the order of the frames.

    It serves one thread.
    """

    def __init__(self, width: int, height: int, scale: float, still: Sequence[Mark]) -> None:
        renderer = Renderer(width, height)
        self._painter = Painter(renderer, scale, height, grain(scale))
        self._draft = renderer.rgba.view("<u4")[..., 0]
        self._painter.paint(still)
        self._still = self._ground = self._draft.copy()
        self._in_ground = 0  # how many of the first moving marks the ground holds as well
        self._painted: list[_Painted] = []
        self._pixels = self._draft.copy()
        self.rgba: NDArray[np.uint8] = self._pixels.view(np.uint8).reshape(height, width, 4)

    def frame(self, marks: Sequence[Mark]) -> NDArray[np.uint8]:
        """The marks over the still ones, as RGBA, in a buffer that the next call paints over."""
        self.show(marks)
        return self.rgba

    def show(self, marks: Sequence[Mark]) -> NDArray[np.intp]:
        """Make `rgba` show the marks over the still ones. Returns the pixels that this changed.

        They are numbered row by row, and come in no order.
        """
        damage = self._replace(marks)
        self._settle()
        for rectangle in damage:
            self._draft[rectangle.slices] = self._ground[rectangle.slices]
        for painted in self._painted[self._in_ground :]:
            if not painted.age or painted.extent.touches(damage):
                self._paint(painted)
        # With its usual buffers, numpy copies the rows of a rectangle before it compares them.
        usual = np.setbufsize(256)
        try:
            return np.concatenate([np.zeros(0, np.intp), *map(self._copy, damage)])
        finally:
            np.setbufsize(usual)

    def _replace(self, marks: Sequence[Mark]) -> list[Rectangle]:
        """Take the new marks. Returns the rectangles outside which nothing can change."""
        old, new = self._painted, []
        height, width = self._draft.shape
        gone = dict(enumerate(old))
        for mark, earlier in zip(marks, matches([each.mark for each in old], marks)):
            if earlier is None:
                extent = Rectangle.around(self._painter.extent(mark), width, height)
                new.append(_Painted(mark, extent))
            else:
                new.append(gone.pop(earlier))
                new[-1].age += 1
        if self._in_ground and (
            min(gone, default=len(old)) < self._in_ground
            or not all(each.age for each in new[: self._in_ground])
        ):
            self._ground, self._in_ground = self._still, 0
        self._painted = new
        moved = [*gone.values(), *(each for each in new if not each.age)]
        return merged(sorted({each.extent for each in moved}))

    def _settle(self) -> None:
        """Marks that stay, and lie under all that moves, become part of the ground."""
        count = self._in_ground
        while count < len(self._painted) and self._painted[count].age >= _SETTLED:
            count += 1
        if count > self._in_ground:
            np.copyto(self._draft, self._ground)
            self._painter.paint(each.mark for each in self._painted[self._in_ground : count])
            self._ground, self._in_ground = self._draft.copy(), count

    def _paint(self, painted: _Painted) -> None:
        """The same text over the same pixels comes out the same, so it is copied."""
        if not isinstance(painted.mark, Text):
            self._painter.paint([painted.mark])
            return
        view = self._draft[painted.extent.slices]
        under = view.tobytes()
        if under == painted.under:
            view[...] = painted.result
        else:
            self._painter.paint([painted.mark])
            painted.under, painted.result = under, view.copy()

    def _copy(self, rectangle: Rectangle) -> NDArray[np.intp]:
        """Bring a rectangle over from the draft. Returns the pixels that this changed."""
        width, inside = self._draft.shape[1], rectangle.right - rectangle.left
        places = np.flatnonzero(self._draft[rectangle.slices] != self._pixels[rectangle.slices])
        places += places // inside * (width - inside) + rectangle.top * width + rectangle.left
        self._pixels.ravel()[places] = self._draft.take(places)
        return places
