"""GIF89a, streamed. Pillow compresses each patch, and the blocks around them are written here.

Pillow's own writer would search every whole frame again for the colours and changes that we know.
"""

from pathlib import Path
from struct import pack
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageFile

from animate.errors import AnimateError
from animate.formats import background
from animate.formats.palette import Palette, rgb
from animate.formats.patches import Patch, indexed
from animate.formats.reel import Packed, Reel

_SHORTEST = 2  # hundredths of a second: browsers play anything shorter as 10
_LONGEST = 0xFFFF
_KEEP_AND_TRANSPARENT = 0b101
_OWN_TABLE = 0x80


def write(reel: Reel, path: Path) -> None:
    size, palette, delays = reel.look.size, Palette(reel), _delays(reel)
    first_table = palette.table
    with path.open("wb") as file:
        file.write(b"GIF89a" + pack("<HHBBB", size.width, size.height, 0xF7, 1, 0))
        table_position = file.tell()
        file.write(bytes(3 * 256))  # filled in last, for a late frame may add a colour
        if reel.loop:
            file.write(b"!\xff\x0bNETSCAPE2.0" + _blocks(pack("<BH", 1, 0)))
        file.write(b"!\xfe" + _blocks(reel.command.encode()))
        background.perform(
            _frame(file, patch, delay, None if palette.table is first_table else palette.table)
            for delay, patch in zip(delays.values(), indexed(reel, list(delays), palette))
        )
        file.write(b";")
        file.seek(table_position)
        file.write(rgb(first_table).tobytes())


def _frame(file: BinaryIO, patch: Patch, delay: int, table: Packed | None) -> background.Chore:
    """With a `table`, the frame brings along those of its colours that it uses."""
    indices, flags, colours = patch.values, 0, b""
    if table is not None:
        used = np.union1d(0, indices[indices > 0])
        indices = np.searchsorted(used, np.arange(len(table))).astype(np.uint8).take(indices)
    bits = max(2, int(indices.max()).bit_length())
    if table is not None:
        flags, colours = _OWN_TABLE | bits - 1, rgb(table[used]).tobytes().ljust(3 << bits, b"\0")
    image = Image.fromarray(indices)
    control = b"!\xf9" + _blocks(pack("<BHB", _KEEP_AND_TRANSPARENT, delay, 0))
    place = b"," + pack("<HHHHB", patch.left, patch.top, *image.size, flags)

    def compress() -> None:
        file.write(control + place + colours + bytes([bits]))
        # As Pillow's plug-ins write. Unlike `tobytes`, it lets other threads run meanwhile.
        tile = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits, 0))
        ImageFile._save(image, file, [tile])
        file.write(b"\0")

    return compress


def _delays(reel: Reel) -> dict[int, int]:
    """Each frame to be shown, with its delay. Above 50 a second, some must be passed over."""
    delays, owed = {}, 0
    for frame, ticks in enumerate(reel.ticks(100)):
        owed += ticks
        if owed >= _SHORTEST or frame in (0, len(reel) - 1):
            delays[frame] = min(max(owed, _SHORTEST), _LONGEST)
            owed -= delays[frame]
    return delays


def _blocks(data: bytes) -> bytes:
    parts = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(part)]) + part for part in parts) + b"\0"


def command(path: Path) -> str:
    """The command that is kept in a GIF's comment."""
    try:
        with Image.open(path, formats=["GIF"]) as image:
            return image.info["comment"].decode()
    except (OSError, KeyError, UnicodeDecodeError):
        raise AnimateError(f"{path} is not a GIF that animate made.") from None
