"""A 16:9 deck. Animations are GIFs, which PowerPoint, Keynote and Google Slides play."""

import io
import zipfile
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.dml.color import RGBColor
from pptx.enum.text import MSO_ANCHOR, MSO_AUTO_SIZE, PP_ALIGN
from pptx.util import Emu, Pt

from animate.formats import FORMATS, POSTER
from animate.formats.slides import Deck, Slide
from animate.marks.box import Box
from animate.style.look import Look
from animate.style.text import clean
from animate.style.themes import hex_colour

_WIDTH, _HEIGHT = 12_192_000, 6_858_000
_TITLE_AND_TEXT, _TITLE_ONLY = 1, 5  # layouts of the library's template
_TITLE, _BODY = Box(0.07, 0.06, 0.93, 0.16), Box(0.07, 0.18, 0.93, 0.52)


def write(deck: Deck, path: Path) -> None:
    document = Presentation()
    _widen(document)
    document.slide_master.background.fill.solid()
    document.slide_master.background.fill.fore_color.rgb = _colour(deck.look.colours.background)
    for slide in deck.slides:
        page = document.slides.add_slide(
            document.slide_layouts[_TITLE_ONLY if slide.reel else _TITLE_AND_TEXT]
        )
        title = page.shapes.title
        _fill(
            title, [slide.title], slide.title_room or _TITLE, slide.title_size, deck.look, bold=True
        )
        title.text_frame.vertical_anchor = MSO_ANCHOR.MIDDLE
        if slide.reel:
            _picture(page, slide, path.with_suffix(".picture"))
        else:
            _body(page.placeholders[1], slide, deck.look)
        page.notes_slide.notes_text_frame.text = clean(slide.notes)
    about = document.core_properties
    about.title, about.last_modified_by, about.comments = clean(deck.slides[0].title), "", ""
    document.save(package := io.BytesIO())
    # Packed again without the time of day, so that the same command gives the same bytes.
    with zipfile.ZipFile(package) as dated, zipfile.ZipFile(path, "w") as timeless:
        for name in dated.namelist():
            timeless.writestr(zipfile.ZipInfo(name), dated.read(name), zipfile.ZIP_DEFLATED)


def _widen(document: Any) -> None:
    """The template is 4:3. Its layouts are stretched too, for slides that the user adds."""
    stretch = _WIDTH / document.slide_width
    for page in (*document.slide_layouts, document.slide_master):
        for shape in page.placeholders:
            left, top, width, height = shape.left, shape.top, shape.width, shape.height
            shape.left, shape.top, shape.width, shape.height = (
                int(left * stretch),
                top,
                int(width * stretch),
                height,
            )
    document.slide_width, document.slide_height = _WIDTH, _HEIGHT
    document.element.sldSz.attrib.pop("type", None)


def _picture(page: Any, slide: Slide, scratch: Path) -> None:
    assert slide.reel
    (POSTER if slide.still else FORMATS["gif"]).write(slide.reel, scratch)
    picture = page.shapes.add_picture(io.BytesIO(scratch.read_bytes()), 0, 0, _WIDTH, _HEIGHT)
    scratch.unlink()
    picture.element.nvPicPr.cNvPr.set("descr", clean(slide.reel.alt))
    page.shapes.title.element.addprevious(picture.element)  # behind the title


def _body(shape: Any, slide: Slide, look: Look) -> None:
    # As large as fills most of the box. A Japanese character is as wide as two Latin ones.
    length = sum(2 - character.isascii() for line in slide.lines for character in line)
    _fill(
        shape,
        slide.lines,
        _BODY,
        min(0.028 if slide.bullets else 0.034, (0.27 / length) ** 0.5),
        look,
    )
    for paragraph in shape.text_frame.paragraphs:
        paragraph.space_after = Pt(14)
        if not slide.bullets:
            style = paragraph._p.get_or_add_pPr()
            style.attrib.update({"marL": "0", "indent": "0"})
            style.append(style.makeelement(style.tag.replace("pPr", "buNone")))


def _fill(shape: Any, lines: Any, box: Box, size: float, look: Look, bold: bool = False) -> None:
    shape.left, shape.top, shape.width, shape.height = (
        int(_WIDTH * each) for each in (box.left, box.top, box.width, box.height)
    )
    frame = shape.text_frame
    frame.text = "\n".join(map(clean, lines))
    frame.word_wrap, frame.auto_size = True, MSO_AUTO_SIZE.TEXT_TO_FIT_SHAPE
    frame.margin_left = frame.margin_right = frame.margin_top = frame.margin_bottom = 0
    for paragraph in frame.paragraphs:
        paragraph.alignment = PP_ALIGN.LEFT
        for run in paragraph.runs:
            run.font.size, run.font.bold = Pt(int(Emu(int(_WIDTH * size)).pt)), bold
            run.font.color.rgb = _colour(look.colours.ink)
            run._r.get_or_add_rPr().set("lang", look.lang)  # or kanji may get Chinese shapes


def _colour(colour: str) -> Any:
    return RGBColor.from_string(hex_colour(colour)[1:])  # type: ignore[no-untyped-call]
