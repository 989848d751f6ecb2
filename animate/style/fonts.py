"""Where fonts are: those that come with the package, and those installed on the machine."""

import functools
import importlib.util
import os
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb

from animate.errors import AnimateError
from animate.options import suggestion

Font = str | Path | None  # a file, an installed family's name, or the default
REGULAR, BOLD = 400, 600  # weights

_FOLDERS = (
    "~/.fonts",
    "~/.local/share/fonts",
    "/usr/local/share/fonts",
    "/usr/share/fonts",
    "/usr/share/texmf/fonts/opentype",
    "~/Library/Fonts",
    "/Library/Fonts",
    "/System/Library/Fonts",
    "~/AppData/Local/Microsoft/Windows/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_GENERIC = {"serif": "DejaVu Serif", "sans-serif": "DejaVu Sans", "monospace": "DejaVu Sans Mono"}
_FAMILY = (hb.OTNameIdPredefined.TYPOGRAPHIC_FAMILY, hb.OTNameIdPredefined.FONT_FAMILY)


class FontFile(NamedTuple):
    path: Path
    number: int = 0  # in a collection

    def open(self) -> hb.Font:
        """A file that is no font gives one without glyphs."""
        try:
            blob = hb.Blob.from_file_path(self.path)
        except hb.HarfBuzzError:
            blob = hb.Blob(b"")
        return hb.Font(hb.Face(blob, self.number))


@functools.cache
def font_files(own: Font, bold: bool) -> tuple[FontFile, ...]:
    """The theme's font, then Source Sans Pro, IPAex Gothic for Japanese, and DejaVu for signs."""
    style = "Semibold" if bold else "Regular"
    supplied = (
        FontFile(Path(__file__).with_name("fonts") / f"SourceSansPro-{style}.ttf"),
        FontFile(_package("matplotlib_fontja") / "fonts" / "ipaexg.ttf"),
        FontFile(_dejavu() / "DejaVuSans.ttf"),
    )
    return supplied if own is None else (_find(own, bold), *supplied)


@functools.cache
def installed(bold: bool) -> dict[FontFile, list[str]]:
    """Every font on the machine with its family's names, the plainest of that weight first."""
    found = []
    for folder in [*(Path(each).expanduser() for each in _FOLDERS), _dejavu()]:
        for path in folder.rglob("*.[tToO][tT][fFcC]"):
            for number in range(FontFile(path).open().face.count):
                font = FontFile(path, number).open()
                found.append((_oddness(font, bold), FontFile(path, number), family_names(font)))
    # A "last resort" font has a box for every character.
    return {file: names for _, file, names in sorted(found) if "Resort" not in "".join(names)}


def family_names(font: hb.Font) -> list[str]:
    """In every language that the font has them in, the usual English one first."""
    face = font.face
    names = [face.get_name(kind) for kind in _FAMILY]
    for entry in face.list_names():
        if entry.name_id in _FAMILY:
            names.append(face.get_name(entry.name_id, entry.language))
    return [name for name in dict.fromkeys(names) if name]


def _oddness(font: hb.Font, bold: bool) -> tuple[bool, float, float]:
    style = font.get_style_value
    slanted = bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))
    weight = BOLD + 60 if bold else REGULAR  # a true bold before a medium
    return slanted, abs(style(hb.StyleTag.WIDTH) - 100), abs(style(hb.StyleTag.WEIGHT) - weight)


def _find(font: str | Path, bold: bool) -> FontFile:
    path = Path(os.path.expanduser(font))  # noqa: PTH111 (Path's own raises on "~name")
    if os.path.isfile(path):  # noqa: PTH113 (and on a very long name)
        if not FontFile(path).open().face.glyph_count:
            raise AnimateError(f"{font} is not a font. Give a .ttf, .otf or .ttc file.")
        return FontFile(path)
    wanted = _GENERIC.get(str(font), str(font)).casefold()
    for file, names in installed(bold).items():
        if wanted in map(str.casefold, names):
            return file
    families = sorted({name for names in installed(bold).values() for name in names})
    raise AnimateError(
        f"The font {str(font)!r} is neither a file nor an installed family."
        f"{suggestion(str(font), families)} Give the path of a .ttf or .otf file."
    )


def _dejavu() -> Path:
    return _package("matplotlib") / "mpl-data" / "fonts" / "ttf"


def _package(name: str) -> Path:
    """Found without importing it: matplotlib_fontja changes matplotlib's global font."""
    spec = importlib.util.find_spec(name)
    if spec is None or spec.origin is None:
        raise AnimateError(f"Fonts are missing. Install them with: pip install {name}")
    return Path(spec.origin).parent
