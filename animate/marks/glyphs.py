"""A line of text as outlines, so that it is measured once and is the same in pixels and in PDF.

Nothing in a string is markup: a dollar sign is a dollar sign.
"""

import functools
import re
import unicodedata
from typing import NamedTuple

import numpy as np

from animate.marks import direction
from animate.marks.typeface import DIGITS, Outline, Typeface, join, typeface_for
from animate.style.fonts import Font
from animate.style.text import JOINERS


class _Piece(NamedTuple):
    """Letters in one font, one script and one direction, which is what HarfBuzz can shape."""

    typeface: Typeface
    script: str
    backwards: bool
    letters: list[str]  # from the left


class _Stretch(NamedTuple):
    """A piece, once it is shaped."""

    typeface: Typeface
    outline: Outline
    width: float


@functools.lru_cache(maxsize=8192)
def advance(text: str, bold: bool, font: Font) -> float:
    """The width of a line of type of size 1."""
    return sum(stretch.width for stretch in _stretches(text, bold, font))


@functools.lru_cache(maxsize=2048)
def outlines(text: str, bold: bool, font: Font) -> list[tuple[Outline, bool]]:
    """A line's outlines at size 1: at most two, each with whether it needs thickening."""
    groups: dict[bool, list[tuple[Outline, float]]] = {}
    pen = 0.0
    for typeface, outline, width in _stretches(text, bold, font):
        if len(outline.codes):
            groups.setdefault(typeface.thin, []).append((outline, pen))
        pen += width
    return [(join(placed), thin) for thin, placed in groups.items()]


@functools.lru_cache(maxsize=2048)
def bounds(text: str, bold: bool, font: Font) -> list[list[float]]:
    """The lowest (x, y) and the highest of a line's outlines."""
    drawn = [outline.vertices for outline, _ in outlines(text, bold, font)]
    vertices = np.concatenate([np.zeros((1, 2)), *drawn])
    return [vertices.min(axis=0).tolist(), vertices.max(axis=0).tolist()]


@functools.lru_cache(maxsize=256)
def _stretches(text: str, bold: bool, font: Font) -> list[_Stretch]:
    """From the left. Each digit stands alone, so that a number which changes does not shift."""
    if direction.mixed(text):
        return _shaped(text, bold, font)
    # Only the digits of a counter change, so what lies between them is shaped once.
    parts = re.split("([0-9](?![\u0300-\u036f]))", text)
    return [stretch for part in parts if part for stretch in _shaped(part, bold, font)]


@functools.lru_cache(maxsize=4096)
def _shaped(text: str, bold: bool, font: Font) -> list[_Stretch]:
    pieces: list[_Piece] = []
    script = ""
    for letter in direction.from_the_left(text):
        if letter[0].isalpha():
            script = unicodedata.name(letter[0], "").partition(" ")[0]  # such as "GREEK"
        kind = (typeface_for(letter, bold, font), script, direction.right_to_left(letter))
        alike = bool(pieces) and (pieces[-1][:3] == kind or letter in JOINERS)
        if alike and DIGITS.isdisjoint([pieces[-1].letters[-1], letter]):
            pieces[-1].letters.append(letter)
        else:
            pieces.append(_Piece(*kind, [letter]))
    return [_stretch(piece) for piece in pieces]


def _stretch(piece: _Piece) -> _Stretch:
    typeface, _, backwards, letters = piece
    text = "".join(reversed(letters) if backwards else letters)
    outline, width = typeface.shape(text, backwards)
    if text not in DIGITS:
        return _Stretch(typeface, outline, width)
    slot = _digit_width(typeface)
    return _Stretch(typeface, join([(outline, (slot - width) / 2)]), slot)


@functools.cache
def _digit_width(typeface: Typeface) -> float:
    """Some fonts have no digits of one width."""
    return max(typeface.shape(digit, backwards=False)[1] for digit in DIGITS)
