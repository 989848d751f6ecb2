"""A still as SVG, whose text is text: it can be searched, read aloud and edited."""

from html import escape
from pathlib import Path

from animate.formats.reel import Reel
from animate.marks.kinds import Text
from animate.painters import svg
from animate.painters.paths import number
from animate.painters.webfonts import WebFonts
from animate.style.sizes import Size
from animate.style.text import clean

_SEPARATE_DOTS = 2000  # so many dots of a set are each an object that an editor can pick


def write(reel: Reel, path: Path) -> None:
    """The reel's last frame."""
    size, marks = reel.look.size, [*reel.still, *reel.moving(len(reel) - 1)]
    fonts = WebFonts(reel.look.colours.font)
    for mark in marks:
        if isinstance(mark, Text):
            fonts.add(mark.text, mark.bold, mark.font)
    root = {
        "xmlns": "http://www.w3.org/2000/svg",
        "xml:lang": reel.look.lang,
        "width": str(size.width),
        "height": str(size.height),
        **frame(size),
        "font-family": fonts.families(),
    }
    parts = [
        svg.tag("title", {}, escape(clean(reel.title))),
        svg.tag("desc", {}, escape(clean(reel.alt))),
        svg.tag("metadata", {}, escape(clean(reel.command))),
        svg.tag("style", {}, fonts.rules()),
        svg.painted(marks, places=2, layers=_SEPARATE_DOTS),
    ]
    picture = svg.tag("svg", root, "\n".join(["", *parts, ""]))
    path.write_bytes(f'<?xml version="1.0" encoding="utf-8"?>\n{picture}\n'.encode())


def frame(size: Size) -> svg.Attributes:
    """The attributes of a picture's root, whose coordinates are design units."""
    sides = (0, 0, size.width / size.scale, size.height / size.scale)
    return {"viewBox": " ".join(map(number, sides)), "role": "img", **svg.ROOT}
