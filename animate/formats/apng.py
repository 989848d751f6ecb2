"""Animated PNG, streamed. Pillow's writer holds every frame, so it is given one patch at a time."""

import io
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from pathlib import Path
from struct import pack, unpack_from

from PIL.PngImagePlugin import putchunk

from animate.formats.patches import true_colour
from animate.formats.reel import Reel

_KEEP = 0
_REPLACE, _OVER = 0, 1


def write(reel: Reel, path: Path) -> None:
    sequence = (pack(">I", number) for number in count())
    blend = _REPLACE if reel.look.transparent else _OVER
    with path.open("wb") as file:
        for frame, ((left, top, patch), ticks) in enumerate(
            zip(true_colour(reel), reel.ticks(1000))
        ):
            patch.save(still := io.BytesIO(), "PNG", compress_level=3)
            png = still.getvalue()
            if not frame:
                file.write(png[:33])  # the signature and the header
                putchunk(file, b"acTL", pack(">II", len(reel), not reel.loop))
            # Both terms of a delay have 16 bits.
            delay = Fraction(ticks, 1000).limit_denominator(max(1, 65_000_000 // (ticks + 1000)))
            place = pack(
                ">IIIIHHBB", *patch.size, left, top, *delay.as_integer_ratio(), _KEEP, blend
            )
            putchunk(file, b"fcTL", next(sequence), place)
            for data in _image_data(png):
                putchunk(file, *((b"fdAT", next(sequence)) if frame else (b"IDAT",)), data)
        putchunk(file, b"IEND")


def _image_data(png: bytes) -> Iterator[bytes]:
    at = 8
    while at < len(png):
        length, kind = unpack_from(">I4s", png, at)
        if kind == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += length + 12
