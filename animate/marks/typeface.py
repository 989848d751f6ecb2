"""One font at one weight. HarfBuzz only reads it, so threads and forked workers may share it."""

import functools
import unicodedata
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.style.fonts import BOLD, REGULAR, Font, FontFile, family_names, font_files, installed
from animate.style.text import DIRECTION_MARKS, JOINERS

# What a vertex does, in the numbers that contourpy and matplotlib use.
MOVE, LINE, QUADRATIC, CUBIC, CLOSE = 1, 2, 3, 4, 79
THICKENING = 0.028  # the width of the stroke that stands in for a bold, in sizes
DIGITS = frozenset("0123456789")


class Outline(NamedTuple):
    vertices: Floats  # for type of size 1, with y up from the baseline
    codes: np.ndarray


class Typeface:
    def __init__(self, file: FontFile, bold: bool) -> None:
        self._font = font = file.open()
        self._em = font.face.upem
        self.bold = bold
        self._weight = {"wght": BOLD if bold else REGULAR}
        font.set_variations(self._weight)  # which only a variable font heeds
        self.thin = bold and font.get_style_value(hb.StyleTag.WEIGHT) < BOLD  # it has no bold
        self._outlines: dict[int, Outline] = {}

    @property
    def family(self) -> str:
        return next(iter(family_names(self._font)), "Unnamed")

    def has(self, character: str) -> bool:
        if glyph := self._font.get_nominal_glyph(ord(character)):
            # A font of bitmaps, as for emoji, has nothing that we can paint.
            return character.isspace() or len(self._outline(glyph).codes) > 0
        parts = unicodedata.normalize("NFD", character)  # HarfBuzz builds ȳ from y and a bar
        return len(parts) > 1 and all(map(self.has, parts))

    def shape(self, text: str, backwards: bool) -> tuple[Outline, float]:
        """The outline and the width of text in one script and one direction."""
        buffer = hb.Buffer()
        buffer.add_str(text)
        buffer.direction = "rtl" if backwards else "ltr"
        buffer.language = "und"  # else the machine's locale would choose some letters' forms
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer, {"tnum": text in DIGITS})
        placed, pen = [], 0
        for glyph, place in zip(buffer.glyph_infos, buffer.glyph_positions):
            outline = self._outline(glyph.codepoint)
            if place.y_offset:
                raised = np.add(outline.vertices, (0, place.y_offset / self._em))
                outline = Outline(raised, outline.codes)
            placed.append((outline, (pen + place.x_offset) / self._em))
            pen += place.x_advance
        return join(placed), pen / self._em

    def subset(self, text: str) -> bytes:
        """A font file with this text's characters alone, to go inside a page."""
        wanted = hb.SubsetInput()
        wanted.unicode_set.update(set(map(ord, text + unicodedata.normalize("NFD", text))))
        wanted.layout_feature_tag_set.add(int.from_bytes(b"tnum"))
        wanted.flags = hb.SubsetFlags.NO_HINTING
        if self._font.face.has_var_data:
            wanted.pin_all_axes_to_default(self._font.face)
            wanted.pin_axis_location(self._font.face, "wght", self._weight["wght"])
        return hb.subset(self._font.face, wanted).blob.data

    def _outline(self, glyph: int) -> Outline:
        if glyph not in self._outlines:
            steps: list[tuple[float, float, int]] = []
            self._font.draw_glyph(glyph, _PEN, steps)
            table = np.array(steps).reshape(-1, 3)
            self._outlines[glyph] = Outline(table[:, :2] / self._em, table[:, 2].astype(np.uint8))
        return self._outlines[glyph]


def join(placed: list[tuple[Outline, float]]) -> Outline:
    """Outlines as one, each moved so far to the right."""
    outlines, shifts = zip(*placed)
    vertices, codes = zip(*outlines)
    joined = np.concatenate(vertices)
    joined[:, 0] += np.array(shifts).repeat(list(map(len, codes)))
    return Outline(joined, np.concatenate(codes))


@functools.lru_cache(maxsize=8192)
def typeface_for(cluster: str, bold: bool, font: Font) -> Typeface:
    """The first font that has a letter and its marks. Installed ones are the last to be asked."""
    needed = [each for each in cluster if not _invisible(each)]
    for file in font_files(font, bold):
        if all(map(_typeface(file, bold).has, needed)):
            return _typeface(file, bold)
    for file in installed(bold):
        if all(map(Typeface(file, bold).has, needed)):
            return _typeface(file, bold)
    numbers = " ".join(f"U+{ord(each):04X}" for each in needed)
    raise AnimateError(
        f"No font on this machine has the character {cluster!r} ({numbers}). Give a font that "
        "has it with --font, or text without it with --title, --xlabel, --ylabel or --label."
    )


def _invisible(character: str) -> bool:
    chooses_a_variant = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return chooses_a_variant or character in JOINERS + DIRECTION_MARKS


_typeface = functools.cache(Typeface)

_PEN = hb.DrawFuncs()
_PEN.set_move_to_func(lambda x, y, steps: steps.append((x, y, MOVE)))
_PEN.set_line_to_func(lambda x, y, steps: steps.append((x, y, LINE)))
_PEN.set_quadratic_to_func(
    lambda x1, y1, x, y, steps: steps.extend([(x1, y1, QUADRATIC), (x, y, QUADRATIC)])
)
_PEN.set_cubic_to_func(
    lambda x1, y1, x2, y2, x, y, steps: steps.extend(
        [(x1, y1, CUBIC), (x2, y2, CUBIC), (x, y, CUBIC)]
    )
)
_PEN.set_close_path_func(lambda steps: steps.append((*steps[-1][:2], CLOSE)))
