"""PNG files: the poster, and numbered frames."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from animate.formats.palette import Palette, lossy_palette
from animate.formats.reel import Pixels, Reel, packed

_SOFTWARE = "animate-fit"
_OPAQUE = 0xFF000000


def encode(pixels: Pixels, palette: Palette | None = None, command: str | None = None) -> bytes:
    if palette:
        image = palette.image(pixels)
    elif packed(pixels).min() >= _OPAQUE:
        image = Image.fromarray(pixels).convert("RGB")
    else:
        image = Image.fromarray(pixels)
    info, file = PngInfo(), io.BytesIO()
    if command is not None:
        info.add_text("Software", _SOFTWARE)
        info.add_text("Comment", command)
    image.save(file, "PNG", pnginfo=info, compress_level=6 if palette else 3)
    return file.getvalue()


def write_poster(reel: Reel, path: Path) -> None:
    palette = lossy_palette(reel)
    path.write_bytes(encode(reel.pixels(len(reel) - 1), palette, reel.command))


def write_frames(reel: Reel, folder: Path) -> None:
    palette = lossy_palette(reel)
    folder.mkdir(exist_ok=True)
    for frame in range(len(reel)):
        (folder / f"{frame:04}.png").write_bytes(encode(reel.frame(frame), palette, reel.command))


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
