"""Painting marks with any of matplotlib's renderers."""

import functools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from animate.marks import glyphs
from animate.marks.box import Box
from animate.marks.kinds import BASELINE, HALO, Dots, Mark, Shape, Text
from animate.marks.markers import Marker, corners, reach
from animate.painters.colours import rgba
from animate.style.fonts import Font


@functools.cache
def _marker(marker: Marker) -> Path:
    if marker == "circle":
        return Path.unit_circle()
    polygon = corners(marker) * (1, -1)
    return Path([*polygon, polygon[0]], closed=True)


@functools.lru_cache(maxsize=2048)
def _letters(text: str, bold: bool, font: Font) -> list[tuple[Path, bool]]:
    return [(Path(*outline), thin) for outline, thin in glyphs.outlines(text, bold, font)]


class Painter:
    """For a renderer at 72 dots an inch, `height` dots high, with `scale` dots in a design unit.

    With a `grain`, the corners of shapes are rounded to multiples of so many dots.
    """

    def __init__(self, renderer: Any, scale: float, height: float, grain: float = 0) -> None:
        self._grain = grain
        self._renderer, self._scale, self._height = renderer, scale, height
        self._transform = Affine2D.from_values(scale, 0, 0, -scale, 0, height)
        # matplotlib is slow to make these, and each frame needs much the same ones.
        self._affine = functools.lru_cache(256)(Affine2D.from_values)
        self._bbox = functools.lru_cache(256)(Bbox.from_extents)

    def paint(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            if isinstance(mark, Text):
                self._text(mark)
            elif not len(mark.points):
                continue
            elif isinstance(mark, Shape):
                self._shape(mark)
            else:
                self._dots(mark)

    def _pen(self, stroke: str | None, width: float, alpha: float, crisp: bool = False) -> Any:
        pen = self._renderer.new_gc()
        pen.set_foreground(rgba(stroke or "black", alpha), isRGBA=True)
        width *= self._scale
        pen.set_linewidth(0 if not stroke else max(1, round(width)) if crisp else width)
        pen.set_snap(crisp)
        return pen

    def _shape(self, shape: Shape) -> None:
        pen, scale = self._pen(shape.stroke, shape.width, shape.alpha, shape.crisp), self._scale
        if shape.stroke and not shape.crisp:
            pen.set_capstyle("round")
        if shape.dash:
            pen.set_dashes(0, [length * scale for length in shape.dash])
        if shape.clip:
            left, top, right, bottom = (edge * scale for edge in shape.clip)
            box = self._bbox(left, self._height - bottom, right, self._height - top)
            pen.set_clip_rectangle(box)
        places = shape.points
        if self._grain and not shape.crisp:
            places = np.rint(places * (scale / self._grain)) * (self._grain / scale)
        path = Path(places, shape.codes)
        path.should_simplify = False  # else the user's matplotlibrc would have a say
        fill = rgba(shape.fill, shape.alpha) if shape.fill else None
        self._renderer.draw_path(pen, path, self._transform, fill)

    def _dots(self, dots: Dots) -> None:
        pen, radius = self._pen(dots.stroke, dots.width, dots.alpha), dots.radius * self._scale
        self._renderer.draw_markers(
            pen,
            _marker(dots.marker),
            self._affine(radius, 0, 0, radius, 0, 0),
            Path(dots.points),
            self._transform,
            rgba(dots.fill, dots.alpha),
        )

    def extent(self, mark: Mark) -> Box:
        """What a mark can touch, in dots from the top left."""
        if isinstance(mark, Text):
            return self._text_extent(mark)
        rows = np.array(mark.points.T, float, order="C")  # x and y, along which numpy is quick
        left, top = np.fmin.reduce(rows, axis=1, initial=math.inf).tolist()
        right, bottom = np.fmax.reduce(rows, axis=1, initial=-math.inf).tolist()
        pad = mark.width / 2
        if isinstance(mark, Dots):
            pad += mark.radius * reach(mark.marker)
        elif clip := mark.clip:
            left, top = max(left, clip.left), max(top, clip.top)
            right, bottom = min(right, clip.right), min(bottom, clip.bottom)
        scale = self._scale
        pad = pad * scale + 2  # smoothing and snapping reach a dot each
        return Box(left * scale - pad, top * scale - pad, right * scale + pad, bottom * scale + pad)

    def _text_extent(self, text: Text) -> Box:
        size, left, baseline = self._origin(text)
        (x0, y0), (x1, y1) = glyphs.bounds(text.text, text.bold, text.font)
        row, pad = self._height - baseline, 1 + size * (0.02 + (HALO if text.halo else 0))
        return Box(
            left + x0 * size - pad,
            row - y1 * size - pad,
            left + x1 * size + pad,
            row - y0 * size + pad,
        )

    def _origin(self, text: Text) -> tuple[float, int, int]:
        """The type's size, and the start of its baseline, in dots from the bottom left."""
        size = text.size * self._scale
        # Whole pixels keep the type sharp, and keep still digits from changing.
        left = round((text.box.left if text.align else text.x) * self._scale)
        return size, left, round(self._height - text.y * self._scale - BASELINE * size)

    def _text(self, text: Text) -> None:
        size, left, baseline = self._origin(text)
        place = self._affine(size, 0, 0, size, left, baseline)
        outlines = _letters(text.text, text.bold, text.font)
        if text.halo:
            for path, _ in outlines:
                pen = self._pen(text.halo, 2 * HALO * text.size, text.alpha)
                self._renderer.draw_path(pen, path, place)
        for path, thin in outlines:
            pen = self._pen(text.colour if thin else None, 0.028 * text.size, text.alpha)
            self._renderer.draw_path(pen, path, place, rgba(text.colour, text.alpha))
