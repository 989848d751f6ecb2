"""Marks as SVG, with real text. The player paints with these same attributes."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby

import numpy as np

from animate.marks import direction
from animate.marks.box import Box
from animate.marks.kinds import BASELINE, HALO, Dots, Mark, Shape, Text
from animate.marks.markers import corners
from animate.marks.typeface import THICKENING, typeface_for
from animate.painters.colours import hex_colour
from animate.painters.paths import lines_of, number, path_data, spelled
from animate.style.text import clusters

Attributes = dict[str, str]

# What every picture's root says, so that its marks need not.
ROOT = {
    "fill": "none",
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
    "text-rendering": "geometricPrecision",
    "direction": "ltr",
    "style": "font-variant-numeric:tabular-nums",
}
_ANCHORS = {0.5: "middle", 1: "end"}


def tag(name: str, attributes: Attributes, content: str = "") -> str:
    """`content` is markup, and the attributes are plain text."""
    said = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    return f"<{name}{said}>{content}</{name}>"


def painted(marks: Sequence[Mark], places: int, layers: int) -> str:
    """Coordinates get so many decimal `places`, and a set of dots so many `layers`."""
    boxes = [mark.clip for mark in marks if isinstance(mark, Shape) and mark.clip]
    return "\n".join([clips(boxes), *(_element(mark, places, layers) for mark in marks)])


def clips(boxes: Iterable[Box]) -> str:
    paths = {}
    for box in dict.fromkeys(boxes):
        sides = {"x": box.left, "y": box.top, "width": box.width, "height": box.height}
        rectangle = tag("rect", {name: number(max(side, 0)) for name, side in sides.items()})
        paths[_clip_name(box)] = rectangle
    return tag("defs", {}, "".join(tag("clipPath", {"id": id}, paths[id]) for id in paths))


def style(mark: Shape | Dots) -> Attributes:
    """All but where the mark is."""
    attributes = _ink("fill", mark.fill, mark.alpha) | _ink("stroke", mark.stroke, mark.alpha)
    if "stroke" in attributes:
        attributes["stroke-width"] = number(mark.width)
    if isinstance(mark, Dots):
        return attributes
    if mark.dash:
        attributes["stroke-dasharray"] = " ".join(map(number, mark.dash))
    if mark.clip:
        attributes["clip-path"] = f"url(#{_clip_name(mark.clip)})"
    if mark.crisp and mark.stroke:
        attributes["stroke-linecap"] = "butt"
    elif mark.crisp:  # areas that meet show no seam; a thin line, if snapped, might vanish
        attributes["shape-rendering"] = "crispEdges"
    return attributes


def stamp(dots: Dots) -> str:
    """Path data for one dot, from its middle."""
    if dots.marker == "circle":
        r, across = number(dots.radius), number(2 * round(dots.radius, 2))
        return f"m-{r} 0a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z"
    steps = np.diff(corners(dots.marker) * dots.radius, axis=0, prepend=0)
    return f"m{spelled(steps, 2)}z"


def baseline(text: Text) -> tuple[float, float]:
    """The point that the text is anchored to."""
    x = text.x if text.align in (0, *_ANCHORS) else text.box.left
    return x, text.y + BASELINE * text.size


def lettering(text: Text) -> list[tuple[Attributes, str]]:
    """The attributes and the content of each element that a text takes.

    A halo is an element of its own, since many editors would paint a stroke over its letters.
    """
    attributes = {"font-size": number(text.size)}
    if text.bold:
        attributes["font-weight"] = "600"
    if text.align in _ANCHORS:
        attributes["text-anchor"] = _ANCHORS[text.align]
    plain = escape(text.text)
    if direction.right_to_left(text.text):
        plain = f"\u202b{plain}\u202c"  # sets the direction without turning the anchor round
    content = _thickened(text, plain) if text.bold else plain
    elements = [(attributes | _ink("fill", text.colour, text.alpha), content)]
    if text.halo:
        rim = {"stroke-width": number(2 * HALO * text.size), "aria-hidden": "true"}
        elements.insert(0, (attributes | _ink("stroke", text.halo, text.alpha) | rim, plain))
    return elements


def _element(mark: Mark, places: int, layers: int) -> str:
    if isinstance(mark, Text):
        x, y = map(number, baseline(mark))
        return "".join(tag("text", {"x": x, "y": y} | a, words) for a, words in lettering(mark))
    attributes, lines = style(mark), lines_of(mark)
    if not len(lines.points):
        return ""
    if isinstance(mark, Shape):
        return tag("path", {**attributes, "d": path_data(lines, places)})
    # Dots in one path would merge where they overlap, so they are dealt out among several.
    outline = stamp(mark)
    dots = [f"M{x:g} {y:g}{outline}" for x, y in lines.points.round(places).tolist()]
    dealt = ("".join(dots[first::layers]) for first in range(min(layers, len(dots))))
    return tag("g", attributes, "".join(tag("path", {"d": each}) for each in dealt))


def _thickened(text: Text, plain: str) -> str:
    """Bold text as markup, with a stroke round the letters whose font has no bold."""
    thick = _ink("stroke", text.colour, text.alpha)
    thick["stroke-width"] = number(THICKENING * text.size)
    markup = ""
    letters = clusters(text.text)
    if direction.mixed(text.text):  # it stays in one piece, for the browser to put in order
        lacking = any(typeface_for(each, True, text.font).thin for each in letters)
        return tag("tspan", thick, plain) if lacking else plain
    for thin, group in groupby(letters, lambda each: typeface_for(each, True, text.font).thin):
        words = escape("".join(group))
        markup += tag("tspan", thick, words) if thin else words
    return markup


def _ink(part: str, colour: str | None, alpha: float) -> Attributes:
    if colour in (None, "none"):
        return {}
    if alpha >= 1:
        return {part: hex_colour(colour)}
    return {part: hex_colour(colour), f"{part}-opacity": number(alpha)}


def _clip_name(box: Box) -> str:
    """By its sides, so that two pictures on one page cannot mean different things by a name."""
    return "clip_" + "_".join(map(number, box))
