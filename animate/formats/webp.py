"""Lossless WebP, streamed. Pillow's writer holds every frame, so it gets one patch at a time."""

import io
from functools import partial
from pathlib import Path

from PIL import Image

from animate.formats import background
from animate.formats.patches import Patch, true_colour
from animate.formats.reel import Reel

_ANIMATED_WITH_ALPHA = 0x12
_OVER, _REPLACE = b"\0", b"\2"


def write(reel: Reel, path: Path) -> None:
    size = reel.look.size
    blend = _REPLACE if reel.look.transparent else _OVER

    def add(patch: Patch, ticks: int) -> None:
        image, still = Image.fromarray(patch.values), io.BytesIO()
        image.save(still, "WEBP", lossless=True, method=0, quality=75)
        place = _numbers(3, patch.left // 2, patch.top // 2, image.width - 1, image.height - 1)
        riff = 12  # the bytes of a still's own header
        file.write(_chunk(b"ANMF", place + _numbers(3, ticks) + blend + still.getvalue()[riff:]))

    with path.open("wb") as file:
        file.write(b"RIFF\0\0\0\0WEBP")
        canvas = _numbers(3, size.width - 1, size.height - 1)
        file.write(_chunk(b"VP8X", _numbers(4, _ANIMATED_WITH_ALPHA) + canvas))
        file.write(_chunk(b"ANIM", _numbers(4, 0) + _numbers(2, not reel.loop)))
        frames = zip(true_colour(reel), reel.ticks(1000))
        background.perform(partial(add, patch, ticks) for patch, ticks in frames)
        length = file.tell()
        file.seek(4)
        file.write(_numbers(4, length - 8))


def _numbers(width: int, *values: int) -> bytes:
    return b"".join(value.to_bytes(width, "little") for value in values)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + _numbers(4, len(data)) + data + bytes(len(data) % 2)
