"""Lossless WebP, streamed. Pillow's writer holds every frame, so it gets one patch at a time."""

import io
from pathlib import Path

from PIL import Image

from animate.formats.patches import true_colour
from animate.formats.reel import Reel

_ANIMATED_WITH_ALPHA = 0x12
_OVER, _REPLACE = b"\0", b"\2"


def write(reel: Reel, path: Path) -> None:
    size = reel.look.size
    blend = _REPLACE if reel.look.transparent else _OVER
    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        canvas = _numbers(3, size.width - 1, size.height - 1)
        file.write(_chunk(b"VP8X", _numbers(4, _ANIMATED_WITH_ALPHA) + canvas))
        file.write(_chunk(b"ANIM", _numbers(4, 0) + _numbers(2, not reel.loop)))
        for (left, top, pixels), ticks in zip(true_colour(reel), reel.ticks(1000)):
            patch = Image.fromarray(pixels)
            patch.save(still := io.BytesIO(), "WEBP", lossless=True, method=0, quality=75)
            place = _numbers(3, left // 2, top // 2, patch.width - 1, patch.height - 1, ticks)
            # A still's first 12 bytes are RIFF's.
            file.write(_chunk(b"ANMF", place + blend + still.getvalue()[12:]))
        length = file.tell()
        file.seek(4)
        file.write(_numbers(4, length - 8))


def _numbers(width: int, *values: int) -> bytes:
    return b"".join(value.to_bytes(width, "little") for value in values)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + _numbers(4, len(data)) + data + bytes(len(data) % 2)
