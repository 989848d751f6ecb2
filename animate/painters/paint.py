"""Painting marks with any of matplotlib's renderers."""

import functools
from collections.abc import Iterable
from typing import Any

from matplotlib.colors import to_rgba
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox

from animate.errors import AnimateError
from animate.marks import glyphs
from animate.marks.kinds import Dots, Mark, Shape, Text

_BASELINE = 0.32  # below the middle of a line, at size 1


@functools.lru_cache(maxsize=1024)
def rgba(colour: str, alpha: float = 1) -> tuple[float, float, float, float]:
    try:
        return to_rgba(colour, alpha)
    except ValueError:
        raise AnimateError(f"{colour!r} is not a colour. Write it like '#1c63d5'.") from None


class Painter:
    """For a renderer at 72 dots an inch, `height` dots high, with `scale` dots in a design unit."""

    def __init__(self, renderer: Any, scale: float, height: float) -> None:
        self._renderer, self._scale, self._height = renderer, scale, height
        self._transform = Affine2D.from_values(scale, 0, 0, -scale, 0, height)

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
            pen.set_clip_rectangle(
                Bbox([[left, self._height - bottom], [right, self._height - top]])
            )
        path = Path(shape.points, shape.codes)
        path.should_simplify = False  # else the user's matplotlibrc would have a say
        fill = rgba(shape.fill, shape.alpha) if shape.fill else None
        self._renderer.draw_path(pen, path, self._transform, fill)

    def _dots(self, dots: Dots) -> None:
        pen, radius = self._pen(dots.stroke, dots.width, dots.alpha), dots.radius * self._scale
        self._renderer.draw_markers(
            pen,
            Path.unit_circle(),
            Affine2D().scale(radius),
            Path(dots.points),
            self._transform,
            rgba(dots.fill, dots.alpha),
        )

    def origin(self, text: Text) -> tuple[float, int, int]:
        """The type's size, and the start of its baseline, in dots from the bottom left."""
        size = text.size * self._scale
        # Whole pixels keep the type sharp, and keep still digits from changing.
        left = round((text.box.left if text.align else text.x) * self._scale)
        return size, left, round(self._height - text.y * self._scale - _BASELINE * size)

    def _text(self, text: Text) -> None:
        size, left, baseline = self.origin(text)
        place = Affine2D.from_values(size, 0, 0, size, left, baseline)
        for path, thin in glyphs.outlines(text.text, text.bold, text.font):
            pen = self._pen(text.colour if thin else None, 0.028 * text.size, 1)
            self._renderer.draw_path(pen, path, place, rgba(text.colour))
