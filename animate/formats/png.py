"""PNG files: the poster, and numbered frames.

Flat inks compress best with no filter. Pillow's writer tries all five on each row, which takes
twice as long and makes our files a sixth larger.
"""

import re
import zlib
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from struct import pack
from typing import BinaryIO

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo, putchunk

from animate.formats import background
from animate.formats.palette import Palette, lossy_palette, rgb
from animate.formats.reel import Pixels, Reel, packed

_SOFTWARE = "animate-fit"
_OPAQUE = 0xFF000000
_COLOUR_TYPES = {1: 3, 3: 2, 4: 6}  # by the bytes in a pixel: an index, RGB or RGBA


def encode(pixels: Pixels, palette: Palette | None = None, command: str | None = None) -> bytes:
    height, width, _ = pixels.shape
    chunks = PngInfo()
    if palette:
        pixels = palette.match(packed(pixels))
        chunks.add(b"PLTE", rgb(palette.table[: pixels.max() + 1]).tobytes())
    elif packed(pixels).min() >= _OPAQUE:
        pixels = np.frombuffer(Image.fromarray(pixels).tobytes("raw", "RGB"), np.uint8)
    pixels = pixels.reshape(height, width, -1)
    if command is not None:
        chunks.add_text("Software", _SOFTWARE)
        chunks.add_text("Comment", command)
    file = BytesIO()
    begin(file, width, height, pixels.shape[2])
    for kind, data, _ in chunks.chunks:
        putchunk(file, kind, data)
    putchunk(file, b"IDAT", compressed(pixels, 6 if palette else 3))
    putchunk(file, b"IEND")
    return file.getvalue()


def begin(file: BinaryIO, width: int, height: int, depth: int) -> None:
    file.write(b"\x89PNG\r\n\x1a\n")
    putchunk(file, b"IHDR", pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[depth], 0, 0, 0))


def compressed(pixels: Pixels, level: int = 3) -> bytes:
    """Each row starts with its filter, and 0 is none."""
    rows = np.pad(pixels.reshape(len(pixels), -1), [(0, 0), (1, 0)])
    return zlib.compress(rows.data, level)


def write_poster(reel: Reel, path: Path) -> None:
    palette = lossy_palette(reel)
    path.write_bytes(encode(reel.pixels(len(reel) - 1), palette, reel.command))


def write_frames(reel: Reel, folder: Path) -> None:
    palette = lossy_palette(reel)

    def add(frame: int, pixels: Pixels) -> None:
        (folder / f"{frame:04}.png").write_bytes(encode(pixels, palette, reel.command))

    folder.mkdir(exist_ok=True)
    frames = enumerate(reel.changes(range(len(reel))))
    background.perform(partial(add, frame, pixels.copy()) for frame, (pixels, _) in frames)


def our_frames(folder: Path) -> Iterator[Path]:
    """The numbered frames in a folder that we wrote, and no one else's files."""
    for path in sorted(folder.iterdir()):
        if re.fullmatch(r"\d{4}\.png", path.name):
            try:
                with Image.open(path, formats=["PNG"]) as image:
                    ours = image.info.get("Software") == _SOFTWARE
            except OSError:
                continue
            if ours:
                yield path
