"""Each frame as a patch over the one before: the pixels that changed, and the rest transparent."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animate.formats.palette import Palette, Squares, lossy_palette, squared_errors
from animate.formats.reel import Packed, Pixels, Places, Reel, packed


class Patch(NamedTuple):
    left: int  # even, as WebP needs
    top: int
    values: NDArray[Any]  # rows of palette indices or of colours; 0 is transparent


def indexed(reel: Reel, frames: Sequence[int], palette: Palette) -> Iterator[Patch]:
    """Patches of indices, each into the palette's table as it is when the patch is given."""

    def matched(true: Packed) -> tuple[Pixels, Packed, Squares]:
        indices = palette.match(true)
        colours = palette.table.take(indices)
        return indices, colours, squared_errors(true, colours)

    width = reel.look.size.width
    for rgba, places in reel.changes(frames):
        pixels = packed(rgba)
        if places is None:
            indices, shown, errors = matched(pixels)  # `shown` is what a viewer sees
            error = errors.sum(dtype=float)
            yield Patch(0, 0, indices.reshape(-1, width))
            continue
        indices, colours, new_errors = matched(pixels.take(places))
        error += new_errors.sum(dtype=float) - errors.take(places).sum(dtype=float)
        errors[places] = new_errors
        if error > palette.most_error:  # the patches' small errors have added up
            places = np.arange(len(pixels))
            indices, colours, errors = matched(pixels)
            error = errors.sum(dtype=float)
        differ = np.flatnonzero(colours != shown.take(places))
        places = places.take(differ)
        shown[places] = colours.take(differ)
        yield _crop(places, indices.take(differ), width)


def true_colour(reel: Reel) -> Iterator[Patch]:
    """Every frame's patch, in RGBA. They are exact, unless colours have been given up.

    A transparent clip's patches have no gaps: they replace what is under them.
    """
    palette = lossy_palette(reel)
    for left, top, values in indexed(reel, range(len(reel)), palette) if palette else _exact(reel):
        colours = palette.table.take(values) if palette else values
        yield Patch(left, top, colours.view(np.uint8).reshape(*values.shape, 4))


def _exact(reel: Reel) -> Iterator[Patch]:
    width = reel.look.size.width
    for rgba, places in reel.changes(range(len(reel))):
        pixels = packed(rgba).reshape(-1, width)
        if places is None:
            yield Patch(0, 0, pixels.copy())
            continue
        left, top, values = _crop(places, pixels.take(places), width)
        if reel.look.transparent:
            values = pixels[top : top + values.shape[0], left : left + values.shape[1]].copy()
        yield Patch(left, top, values)


def _crop(places: Places, values: NDArray[Any], width: int) -> Patch:
    if not len(places):
        return Patch(0, 0, np.zeros((1, 1), values.dtype))
    rows = places // width
    columns = places - rows * width
    left, top = int(columns.min()) & ~1, int(rows.min()) & ~1
    patch = np.zeros((rows.max() + 1 - top, columns.max() + 1 - left), values.dtype)
    patch.ravel()[(rows - top) * patch.shape[1] + columns - left] = values
    return Patch(left, top, patch)
