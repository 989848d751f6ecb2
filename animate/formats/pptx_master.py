"""A deck's master, layouts and theme: python-pptx's 4:3 template, widened and restyled."""

import re
from typing import Any, NamedTuple

from pptx import Presentation
from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls, qn

from animate.marks.box import Box
from animate.painters.colours import hex_colour
from animate.style.look import Look

WIDTH, HEIGHT = 12_192_000, 6_858_000
LOCALES = {"en": "en-GB", "ja": "ja-JP"}


class Place(NamedTuple):
    box: Box  # in shares of the slide's width and height
    size: int  # of the type, in points
    anchor: str = "t"  # the text stands at the top, in the centre ("ctr") or at the bottom


class Layout(NamedTuple):
    number: int  # in the template
    title: Place
    bodies: tuple[Place, ...] = ()


_HEADING = Place(Box(0.035, 0.025, 0.965, 1 / 6), 26, "ctr")
_OPENING = (Place(Box(0.08, 0.18, 0.92, 0.52), 40, "b"), (Place(Box(0.08, 0.56, 0.92, 0.86), 20),))
_COLUMNS = (Place(Box(0.035, 0.21, 0.49, 0.95), 20), Place(Box(0.51, 0.21, 0.965, 0.95), 20))
LAYOUTS = {
    "title": Layout(0, *_OPENING),
    "section": Layout(2, *_OPENING),
    "contents": Layout(3, _HEADING, _COLUMNS),
    "picture": Layout(5, _HEADING),
}
PICTURE_WITH_TEXT = Layout(8, _HEADING, (Place(Box(0.035, 0.175, 0.965, 0.27), 18),))


def presentation(look: Look) -> Any:
    document: Any = Presentation()
    _widen(document)
    _theme(document, look)
    master = document.slide_master
    _restyle(master.placeholders[0], _HEADING)
    master.element.xpath("p:txStyles/p:titleStyle/a:lvl1pPr/a:defRPr")[0].set("b", "1")
    for layout in (*LAYOUTS.values(), PICTURE_WITH_TEXT):
        page = document.slide_layouts[layout.number]
        for unused in page.element.xpath(".//p:sp[.//p:ph/@type='pic']"):
            unused.getparent().remove(unused)  # a placeholder would crop the picture
        for shape, place in zip(page.placeholders, (layout.title, *layout.bodies)):
            _restyle(shape, place)
    package = document.part.package
    for key, relation in list(package._rels.items()):
        if relation.reltype == RELATIONSHIP_TYPE.THUMBNAIL:  # of the empty template
            package.drop_rel(key)
    return document


def _widen(document: Any) -> None:
    """Every layout is stretched, also those that only the user's own slides will have."""
    stretch = WIDTH / document.slide_width
    for page in (*document.slide_layouts, document.slide_master):
        for shape in page.placeholders:
            if shape.element.spPr.xfrm is not None:
                shape.left, shape.width = int(shape.left * stretch), int(shape.width * stretch)
    document.slide_width, document.slide_height = WIDTH, HEIGHT
    document.element.sldSz.attrib.pop("type", None)


def _theme(document: Any, look: Look) -> None:
    """The theme's text, background and first accent become the pictures'."""
    theme = document.slide_master.part.part_related_by(RELATIONSHIP_TYPE.THEME)
    text, colours = theme.blob.decode(), look.colours
    for slot, colour in {
        "dk1": colours.ink,
        "lt1": colours.background,
        "accent1": colours.fit,
    }.items():
        value = f'<a:{slot}><a:srgbClr val="{hex_colour(colour)[1:].upper()}"/></a:{slot}>'
        text = re.sub(f"<a:{slot}>.*?</a:{slot}>", value, text, flags=re.DOTALL)
    # Typefaces that Windows and macOS both have.
    theme.blob = text.replace("Calibri", "Arial").replace("ＭＳ Ｐゴシック", "游ゴシック").encode()


def _restyle(shape: Any, place: Place) -> None:
    box = place.box
    shape.left, shape.width = int(box.left * WIDTH), int(box.width * WIDTH)
    shape.top, shape.height = int(box.top * HEIGHT), int(box.height * HEIGHT)
    body = shape.text_frame._txBody
    body.bodyPr.attrib.update({"anchor": place.anchor, **{f"{side}Ins": "0" for side in "ltrb"}})
    style = (
        f"<a:lstStyle {nsdecls('a')}>"
        '<a:lvl1pPr marL="0" indent="0" algn="l">'
        f'<a:buNone/><a:defRPr sz="{place.size * 100}"/>'
        "</a:lvl1pPr></a:lstStyle>"
    )
    body.replace(body.find(qn("a:lstStyle")), parse_xml(style))
