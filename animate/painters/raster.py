"""Painting into pixels, without painting again what is as it was in the last frame."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from numpy.typing import NDArray

from animate.marks import glyphs
from animate.marks.kinds import Mark, Text
from animate.painters.paint import Painter

_Patch = tuple[NDArray[np.uint32], bytes, NDArray[np.uint32]]  # a view, before and after


class Raster:
    """The pixels are always those of a plain, full painting, whatever the order of the frames."""

    def __init__(self, width: int, height: int, scale: float, still: Sequence[Mark]) -> None:
        renderer = RendererAgg(width, height, 72)  # type: ignore[no-untyped-call]
        self._painter = Painter(renderer, scale, height)
        self._rgba = np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
        self._pixels = self._rgba.view(np.uint32)[..., 0]
        self._painter.paint(still)
        self._still = self._pixels.copy()
        self._first: Mark | None = None
        self._with_first: NDArray[np.uint32] | None = None
        self._texts: dict[tuple[object, ...], _Patch] = {}

    def frame(self, marks: Sequence[Mark]) -> NDArray[np.uint8]:
        """The marks over the still ones, as RGBA, in a buffer that the next call paints over."""
        self._begin(marks[0])
        earlier, self._texts = self._texts, {}
        for mark in marks[1:]:
            if isinstance(mark, Text):
                key = (mark.text, mark.x, mark.y, mark.size, mark.colour, mark.bold, mark.align)
                self._texts[key] = self._text(mark, earlier.get(key))
            else:
                self._painter.paint([mark])
        return self._rgba

    def _begin(self, first: Mark) -> None:
        """A scene that gives the very same first mark again gets it as part of the background."""
        if first is self._first and self._with_first is not None:
            np.copyto(self._pixels, self._with_first)
            return
        np.copyto(self._pixels, self._still)
        self._painter.paint([first])
        self._with_first = self._pixels.copy() if first is self._first else None
        self._first = first

    def _text(self, text: Text, known: _Patch | None) -> _Patch:
        """The same text over the same pixels comes out the same, so it is copied."""
        view = known[0] if known else self._under(text)
        before = view.tobytes()
        if known and before == known[1]:
            view[...] = known[2]
            return known
        self._painter.paint([text])
        return view, before, view.copy()

    def _under(self, text: Text) -> NDArray[np.uint32]:
        size, left, baseline = self._painter.origin(text)
        (x0, y0), (x1, y1) = glyphs.bounds(text.text, text.bold, text.font)
        row, pad = len(self._pixels) - baseline, 1 + 0.02 * size
        edges = (
            row - y1 * size - pad,
            row - y0 * size + pad + 1,
            left + x0 * size - pad,
            left + x1 * size + pad + 1,
        )
        top, bottom, start, end = (max(0, math.floor(edge)) for edge in edges)
        return self._pixels[top:bottom, start:end]
