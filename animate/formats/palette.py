"""One palette for a whole clip, so that nothing flickers. There is no dithering.

Our pictures are flat inks and their smoothed edges. The inks are kept exactly, and edge tones are
added, most needed first, until the error is small. Few colours make small files.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from animate.formats.reel import Pixels, Reel

Packed = NDArray[np.uint32]  # a pixel as one number, with red in its lowest byte

# For each coarseness: the PSNR to aim at in dB, and the furthest that any pixel may stray.
_AIMS = ((41.5, 44), (37, 70), (33, 110))
# Distances count a change of hue 2.5 times, or a pale blue line would be given a grey's entry.
# All the arithmetic is exact in float64, so the palette is the same on every machine.
_STRETCH = 2.5 * np.eye(3) - 0.5
_RGB = np.uint32(0xFFFFFF)
_FLAT = 1 / 1500  # a colour on this share of a picture is an ink or an area, not an edge


def packed(pixels: Pixels) -> Packed:
    return pixels.view("<u4").ravel()


class Palette:
    """Index 0 is transparent. A colour keeps its index for good, once it has one."""

    def __init__(self, reel: Reel) -> None:
        decibels, self._furthest = _AIMS[reel.coarseness]
        self._area = reel.look.size.width * reel.look.size.height
        self._allowance = self._area * 3 * 255**2 / 10 ** (decibels / 10)
        self.table = np.zeros((256, 4), np.uint8)  # RGBA
        self.count = 1
        self._index = np.zeros(1 << 24, np.uint8)  # of each colour that has been seen

        # The last frame is the one that is looked at longest, so it chooses first.
        for frame in dict.fromkeys((len(reel) - 1, 0, len(reel) // 2)):
            pixels = packed(reel.pixels(frame))
            if self.count == 1:
                self._learn(pixels[:1].repeat(int(_FLAT * self._area) + 1) & _RGB)
            self._learn(pixels[pixels != pixels[0]] & _RGB)

    def indices(self, pixels: Packed) -> Pixels:
        colours = pixels & _RGB
        found = self._index.take(colours)
        if not found.all():
            new = np.flatnonzero(found == 0)
            self._learn(colours[new])
            found[new] = self._index.take(colours[new])
        return found

    def image(self, pixels: Pixels) -> Image.Image:
        image = Image.fromarray(self.indices(packed(pixels)).reshape(pixels.shape[:2]))
        image.putpalette(self.table[: self.count, :3].tobytes())
        return image

    def _learn(self, pixels: Packed) -> None:
        colours, counts = np.unique(pixels, return_counts=True)
        if not len(colours):
            return
        rgb = colours.astype("<u4").view(np.uint8).reshape(-1, 4)[:, :3]
        places, known = rgb @ _STRETCH, self.table[: self.count, :3] @ _STRETCH
        squares = (places * places).sum(axis=1)
        distances = squares[:, None] - 2 * places @ known.T + (known * known).sum(axis=1)
        distances[:, 0] = 1e9
        nearest, errors = distances.argmin(axis=1), distances.min(axis=1)

        flat = counts >= _FLAT * self._area
        allowed = np.where(flat, 0, self._furthest**2)
        while self.count < len(self.table):
            costs = errors * counts
            if (wrong := errors > allowed).any():
                urgent = wrong & flat
                costs *= urgent if urgent.any() else wrong
            elif costs.sum() <= self._allowance:
                break
            choice = costs.argmax()
            distance = squares - places @ (2 * places[choice]) + squares[choice]
            nearest[distance < errors] = self.count
            errors = np.minimum(errors, distance)
            self.table[self.count] = (*rgb[choice], 255)
            self.count += 1
        self._index[colours] = nearest


def lossy_palette(reel: Reel) -> Palette | None:
    """For a true-colour format, which has a palette only once colours are given up for bytes."""
    return Palette(reel) if reel.coarseness else None
