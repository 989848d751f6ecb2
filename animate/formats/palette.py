"""A palette that grows as a clip needs it. There is no dithering, so nothing shimmers.

Our pictures are flat inks and their smoothed edges. The inks are kept exactly, and edge tones are
added, most needed first, until the error is small. Few colours make small files.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from animate.formats.reel import Packed, Pixels, Reel, packed

Squares = NDArray[np.float32]  # squared distances between colours


class _Aim(NamedTuple):
    decibels: float  # the PSNR to aim at
    floor: float  # and that no frame may fall below
    furthest: int  # that any pixel may stray
    blotch: int  # the most squared error of one colour's pixels together, so pale lines survive


_AIMS = (_Aim(41, 40.05, 48, 300_000), _Aim(37, 35, 70, 800_000), _Aim(33, 31, 110, 2_000_000))
# Distances count a change of hue 2.5 times, or a pale blue line would be given a grey's entry.
# All the arithmetic is exact in float32, so the palette is the same on every machine.
_STRETCH = (2.5 * np.eye(3) - 0.5).astype(np.float32)
_FLAT = 1 / 300  # a colour on this share of the picture fills an area, and is kept exactly
_SIZE = 256


class Palette:
    """Index 0 is transparent. Colours keep their places in `table` until it is full.

    Then it is replaced by a new one. Fades and many classes take that.
    """

    def __init__(self, reel: Reel) -> None:
        self._aim = _AIMS[reel.coarseness]
        self._area = reel.look.size.width * reel.look.size.height
        self._allowance = self._error_at(self._aim.decibels)
        self.most_error = self._error_at(self._aim.floor)  # of a whole frame
        self._clear()

    def match(self, pixels: Packed) -> tuple[Pixels, Squares]:
        """Each pixel's index, and its squared error. Entries are added as the pixels need them."""
        starts = np.flatnonzero(np.concatenate([[True], pixels[1:] != pixels[:-1]]))
        lengths = np.append(starts[1:], len(pixels)) - starts
        colours, which = np.unique(pixels.take(starts), return_inverse=True)
        counts = np.bincount(which, lengths)

        allowed = np.minimum(self._aim.blotch / counts, self._aim.furthest**2)
        allowed[counts >= _FLAT * self._area] = 0
        fresh = self._count == 1
        nearest, enough = self._extend(colours, counts, allowed)
        if not enough and not fresh:
            self._clear()
            nearest, _ = self._extend(colours, counts, allowed)

        errors = _squares(rgb(colours).astype(np.float32) - rgb(self.table.take(nearest)))
        return nearest.take(which).repeat(lengths), errors.take(which).repeat(lengths)

    def image(self, pixels: Pixels) -> Image.Image:
        indices, _ = self.match(packed(pixels))
        image = Image.fromarray(indices.reshape(pixels.shape[:2]))
        image.putpalette(rgb(self.table[: self._count]).tobytes())
        return image

    def _error_at(self, decibels: float) -> float:
        return self._area * 3 * 255**2 / 10 ** (decibels / 10)

    def _clear(self) -> None:
        self.table: Packed = np.zeros(_SIZE, "<u4")
        self._count = 1

    def _extend(
        self, colours: Packed, counts: NDArray[np.intp], allowed: NDArray[np.float64]
    ) -> tuple[Pixels, bool]:
        """Each colour's nearest entry, and whether there was room for all that are needed."""
        places, known = rgb(colours) @ _STRETCH, rgb(self.table[: self._count]) @ _STRETCH
        squares = _squares(places)
        distances = places @ (-2 * known.T) + _squares(known)
        distances[:, 0] = 1e9
        nearest = distances.argmin(axis=1).astype(np.uint8)
        errors = distances[np.arange(len(colours)), nearest] + squares
        while True:
            costs, wrong = errors * counts, errors > allowed
            if wrong.any():
                areas = wrong & (allowed == 0)
                costs *= areas if areas.any() else wrong
            elif costs.sum() <= self._allowance:
                return nearest, True
            if self._count == _SIZE:
                return nearest, False
            choice = costs.argmax()
            distance = squares - places @ (2 * places[choice]) + squares[choice]
            nearest[distance < errors] = self._count
            errors = np.minimum(errors, distance)
            self.table[self._count] = colours[choice]
            self._count += 1


def rgb(colours: Packed) -> Pixels:
    return colours.view(np.uint8).reshape(-1, 4)[:, :3]


def _squares(vectors: NDArray[np.float32]) -> Squares:
    return (vectors * vectors) @ np.ones(3, np.float32)


def lossy_palette(reel: Reel) -> Palette | None:
    """For a true-colour format, which has a palette only once colours are given up for bytes.

    A palette has no shades of transparency, so a transparent picture keeps its colours.
    """
    return Palette(reel) if reel.coarseness and not reel.look.transparent else None
