"""Each frame as a patch over the one before: the pixels that changed, and the rest transparent."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from animate.formats.palette import Palette, lossy_palette, packed
from animate.formats.reel import Reel


class Patch(NamedTuple):
    left: int  # even, as WebP needs
    top: int
    values: NDArray[Any]  # (height, width) palette indices, or packed RGBA; 0 is transparent


def patches(reel: Reel, frames: Iterable[int], palette: Palette | None) -> Iterator[Patch]:
    width, height = reel.look.size.width, reel.look.size.height
    previous = shown = None
    for frame in frames:
        pixels = packed(reel.frame(frame))
        if previous is None or shown is None:
            previous = pixels.copy()
            shown = palette.indices(pixels) if palette else previous
            yield Patch(0, 0, shown.reshape(height, width))
            continue
        places = np.flatnonzero(pixels != previous)
        values: NDArray[Any] = pixels.take(places)
        previous[places] = values
        if palette:
            values = palette.indices(values)
            differs = values != shown.take(places)
            places, values = places[differs], values[differs]
            shown[places] = values
        yield _crop(places, values, width)


def _crop(places: NDArray[np.intp], values: NDArray[Any], width: int) -> Patch:
    if not len(places):
        return Patch(0, 0, np.zeros((1, 1), values.dtype))
    rows = places // width
    columns = places - rows * width
    left, top = int(columns.min()) & ~1, int(rows[0]) & ~1
    patch = np.zeros((rows[-1] + 1 - top, columns.max() + 1 - left), values.dtype)
    patch[rows - top, columns - left] = values
    return Patch(left, top, patch)


def true_colour(reel: Reel) -> Iterator[tuple[int, int, Image.Image]]:
    """Every frame's (left, top, RGBA patch). They are exact, unless colours have been given up."""
    palette = lossy_palette(reel)
    for left, top, values in patches(reel, range(len(reel)), palette):
        rgba = packed(palette.table).take(values) if palette else values
        yield left, top, Image.fromarray(rgba.view(np.uint8).reshape(*values.shape, 4))
