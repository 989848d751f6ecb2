"""matplotlib's Agg rasteriser, without its back end.

The back end imports all of matplotlib's artists and its font manager, none of which we use. That
is a seventh of the default job, and on a new machine a scan of every font. The rasteriser reads a
pen's state by the names below (src/_backend_agg_basic_types.h in matplotlib). A test holds its
pixels to the back end's.
"""

from collections.abc import Sequence

import numpy as np
from matplotlib.backends._backend_agg import RendererAgg  # type: ignore[attr-defined]
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

Colour = tuple[float, float, float, float]


class Pen:
    """As much of matplotlib's GraphicsContextBase as the painter and the rasteriser use."""

    _alpha, _forced_alpha, _antialiased = 1.0, False, True
    _linewidth, _capstyle, _joinstyle = 1.0, "butt", "round"
    _rgb: Colour = (0, 0, 0, 1)
    _cliprect: Bbox | None = None
    _dashes: tuple[float, Sequence[float] | None] = (0, None)
    _snap = False

    def set_foreground(self, colour: Colour, isRGBA: bool) -> None:
        self._rgb = colour

    def set_linewidth(self, width: float) -> None:
        self._linewidth = width

    def set_capstyle(self, style: str) -> None:
        self._capstyle = style

    def set_clip_rectangle(self, box: Bbox) -> None:
        self._cliprect = box

    def set_dashes(self, offset: float, lengths: Sequence[float]) -> None:
        self._dashes = offset, lengths

    def set_snap(self, snap: bool) -> None:
        self._snap = snap

    def get_dashes(self) -> tuple[float, Sequence[float] | None]:
        return self._dashes

    def get_snap(self) -> bool:
        return self._snap

    def get_clip_path(self) -> tuple[None, None]:
        return None, None

    def get_hatch_path(self) -> None:
        return None

    def get_hatch_color(self) -> Colour:
        return self._rgb

    def get_hatch_linewidth(self) -> float:
        return 0

    def get_sketch_params(self) -> None:
        return None


class Renderer:
    """It starts transparent."""

    def __init__(self, width: int, height: int) -> None:
        agg = RendererAgg(width, height, 72)
        self.draw_path, self.draw_markers, self.new_gc = agg.draw_path, agg.draw_markers, Pen
        self.rgba: NDArray[np.uint8] = np.asarray(agg)
