"""A palette that grows as a clip needs it. There is no dithering, so nothing shimmers.

Our pictures are flat inks and their smoothed edges. The inks are kept exactly, and edge tones are
added, most needed first, until the error is small. Few colours make small files.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from animate.formats.reel import Packed, Pixels, Reel

Squares = NDArray[np.float32]  # squared distances between colours
Counts = NDArray[Any]


class _Aim(NamedTuple):
    decibels: float  # the PSNR to aim at
    floor: float  # and that no frame may fall below
    furthest: int  # that any pixel may stray
    blotch: int  # the most squared error of one colour's pixels together, so pale lines survive


_AIMS = (_Aim(40.5, 40.05, 54, 300_000), _Aim(37, 35, 80, 800_000), _Aim(33, 31, 125, 2_000_000))
# Distances count a change of hue 4 times, or a pale blue line would be given a grey's entry.
# All the arithmetic is exact in float32, so the palette is the same on every machine.
_STRETCH = np.pad(4 * np.eye(3) - 1, (0, 1)).astype(np.float32)  # and alpha not at all
_FLAT = 1 / 300  # a colour on this share of the picture fills an area, and is kept exactly
_SIZE = 256
_ONES = np.ones(4, np.float32)
_RGB = np.uint32(0xFFFFFF)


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

    def match(self, pixels: Packed) -> Pixels:
        """Each pixel's index. Entries are added as the pixels need them."""
        colours, counts = np.unique(pixels, return_counts=True)
        used = self._count > 1
        if not self._learn(colours, counts) and used:
            self._clear()
            self._learn(colours, counts)
        return self._index.take(pixels & _RGB)

    def _error_at(self, decibels: float) -> float:
        return self._area * 3 * 255**2 / 10 ** (decibels / 10)

    def _clear(self) -> None:
        self.table: Packed = np.zeros(_SIZE, "<u4")
        self._count = 1
        self._index = np.zeros(1 << 24, np.uint8)  # of each colour that has been seen

    def _learn(self, colours: Packed, counts: Counts) -> bool:
        """Give each colour an entry that is near enough. Returns whether there was room.

        A colour keeps the entry that it has, unless it is now so common that the error would show.
        """
        allowed = np.minimum(self._aim.blotch / counts, self._aim.furthest**2)
        allowed[counts >= _FLAT * self._area] = 0
        entries = self._index.take(colours & _RGB)
        errors = _squares(_difference(colours, self.table.take(entries)) @ _STRETCH)
        loose = (entries == 0) | (errors > allowed)
        spare = self._allowance - (errors * counts)[~loose].sum()
        if spare < 0:
            return self._extend(colours, counts, allowed, self._allowance)
        if not loose.any():
            return True
        spare = max(spare, self._allowance / 10)
        return self._extend(colours[loose], counts[loose], allowed[loose], spare)

    def _extend(self, colours: Packed, counts: Counts, allowed: Counts, allowance: float) -> bool:
        """Add entries until each colour's error is `allowed`, and their sum within `allowance`."""
        places, known = _rgba(colours) @ _STRETCH, _rgba(self.table[: self._count]) @ _STRETCH
        squares = _squares(places)
        distances = places @ (-2 * known.T) + _squares(known)
        distances[:, 0] = 1e9
        nearest = distances.argmin(axis=1)
        errors = distances[np.arange(len(colours)), nearest] + squares
        while True:
            costs, wrong = errors * counts, errors > allowed
            enough = not wrong.any() and costs.sum() <= allowance
            if enough or self._count == _SIZE:
                self._index[colours & _RGB] = nearest
                return bool(enough)
            if wrong.any():
                areas = wrong & (allowed == 0)
                costs *= areas if areas.any() else wrong
            choice = costs.argmax()
            distance = squares - places @ (2 * places[choice]) + squares[choice]
            nearest[distance < errors] = self._count
            errors = np.minimum(errors, distance)
            self.table[self._count] = colours[choice]
            self._count += 1


def rgb(colours: Packed) -> Pixels:
    return _rgba(colours)[:, :3]


def squared_errors(true: Packed, shown: Packed) -> Squares:
    errors = np.zeros(len(true), np.float32)
    inexact = np.flatnonzero(true != shown)
    errors[inexact] = _squares(_difference(true.take(inexact), shown.take(inexact)))
    return errors


def _rgba(colours: Packed) -> Pixels:
    return colours.view(np.uint8).reshape(-1, 4)


def _difference(colours: Packed, others: Packed) -> NDArray[np.float32]:
    return _rgba(colours).astype(np.float32) - _rgba(others)


def _squares(vectors: NDArray[np.float32]) -> Squares:
    return (vectors * vectors) @ _ONES


def lossy_palette(reel: Reel) -> Palette | None:
    """For a true-colour format, which has a palette only once colours are given up for bytes.

    A palette has no shades of transparency, so a transparent picture keeps its colours.
    """
    return Palette(reel) if reel.coarseness and not reel.look.transparent else None
