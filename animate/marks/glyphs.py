"""Text as outlines, so that it is measured once and is the same in pixels and in PDF.

Nothing in a string is markup: a dollar sign is a dollar sign.
"""

import functools
import os
import unicodedata
from pathlib import Path as FilePath
from typing import NamedTuple

import numpy as np
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.path import Path

from animate.errors import AnimateError
from animate.style.fonts import font_files

Font = str | FilePath | None
_EM = 1000


class _Glyph(NamedTuple):
    vertices: np.ndarray  # for type of size 1, with y up from the baseline
    codes: np.ndarray
    advance: float
    thin: bool  # bold was wanted, but its font has none


@functools.lru_cache(maxsize=4096)
def advance(text: str, bold: bool, font: Font) -> float:
    """The width of a line of type of size 1."""
    return sum(_glyph(character, bold, font).advance for character in text)


@functools.lru_cache(maxsize=2048)
def outlines(text: str, bold: bool, font: Font) -> list[tuple[Path, bool]]:
    """A line's outlines at size 1: at most two paths, each with whether it needs thickening."""
    groups: dict[bool, list[tuple[np.ndarray, np.ndarray]]] = {}
    pen = 0.0
    for character in text:
        glyph = _glyph(character, bold, font)
        groups.setdefault(glyph.thin, []).append((np.add(glyph.vertices, (pen, 0)), glyph.codes))
        pen += glyph.advance
    joined = {
        thin: [np.concatenate(each) for each in zip(*parts)] for thin, parts in groups.items()
    }
    return [(Path(vertices, codes), thin) for thin, (vertices, codes) in joined.items()]


@functools.lru_cache(maxsize=2048)
def bounds(text: str, bold: bool, font: Font) -> list[list[float]]:
    """The lowest (x, y) and the highest of a line's outlines."""
    drawn = [
        np.asarray(path.vertices)[path.codes != Path.CLOSEPOLY]
        for path, _ in outlines(text, bold, font)
    ]
    vertices = np.concatenate([np.zeros((1, 2)), *drawn])
    return [vertices.min(axis=0).tolist(), vertices.max(axis=0).tolist()]


@functools.cache
def _glyph(character: str, bold: bool, font: Font) -> _Glyph:
    # Letters are set one by one from the left, which would garble a right-to-left script.
    if unicodedata.bidirectional(character) in ("R", "AL"):
        raise AnimateError(
            f"Right-to-left text such as {character!r} cannot be drawn. "
            "Give other text with --title, --xlabel or --ylabel."
        )
    for file in font_files(font, bold):
        face = _face(file, os.getpid())
        if face.get_char_index(ord(character)):
            width = face.load_char(ord(character), LoadFlags.NO_HINTING).linearHoriAdvance / 65536
            vertices, codes = face.get_path()
            thin = bold and "bold" not in face.style_name.lower()
            return _Glyph(vertices.reshape(-1, 2) / _EM, codes, width / _EM, thin)
    raise AnimateError(
        f"No font has the character {character!r} (U+{ord(character):04X}). Give text without it "
        "with --title, --xlabel or --ylabel, or in Python a Theme whose font has it."
    )


@functools.cache
def _face(file: FilePath, process: int) -> FT2Font:
    """Opened anew in each process: a forked worker would share its parent's place in the file."""
    try:
        face = FT2Font(str(file))
    except (OSError, RuntimeError):
        raise AnimateError(f"{file} is not a font. Give a .ttf or .otf file.") from None
    face.set_size(_EM, 72)
    return face
