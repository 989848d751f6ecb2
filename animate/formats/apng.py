"""Animated PNG, streamed. Pillow's writer holds every frame."""

from fractions import Fraction
from functools import partial
from itertools import count
from pathlib import Path
from struct import pack

from PIL.PngImagePlugin import putchunk

from animate.formats import background
from animate.formats.patches import Patch, true_colour
from animate.formats.png import begin, compressed
from animate.formats.reel import Reel

_KEEP = 0
_REPLACE, _OVER = 0, 1


def write(reel: Reel, path: Path) -> None:
    size, sequence = reel.look.size, (pack(">I", number) for number in count())
    blend = _REPLACE if reel.look.transparent else _OVER

    def add(patch: Patch, ticks: int, first: bool) -> None:
        height, width, _ = patch.values.shape
        # Both terms of a delay have 16 bits.
        delay = Fraction(ticks, 1000).limit_denominator(max(1, 65_000_000 // (ticks + 1000)))
        place = pack(">IIII", width, height, patch.left, patch.top)
        manner = pack(">HHBB", *delay.as_integer_ratio(), _KEEP, blend)
        putchunk(file, b"fcTL", next(sequence), place, manner)
        if first:
            putchunk(file, b"IDAT", compressed(patch.values))
        else:
            putchunk(file, b"fdAT", next(sequence), compressed(patch.values))

    with path.open("wb") as file:
        begin(file, size.width, size.height, depth=4)
        putchunk(file, b"acTL", pack(">II", len(reel), not reel.loop))
        frames = enumerate(zip(true_colour(reel), reel.ticks(1000)))
        background.perform(partial(add, patch, ticks, at == 0) for at, (patch, ticks) in frames)
        putchunk(file, b"IEND")
