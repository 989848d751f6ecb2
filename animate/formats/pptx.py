"""A 16:9 deck. Animations are GIFs, which PowerPoint, Keynote and Google Slides play.

All text stands in placeholders and takes its looks from the master, so another theme restyles it.
"""

import io
import math
import unicodedata
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml.ns import qn
from pptx.util import Pt

from animate.formats import FORMATS, POSTER
from animate.formats import pptx_master as master
from animate.formats.reel import Reel
from animate.formats.slides import Deck, Slide
from animate.style.text import clean

_COLUMN = 8  # paragraphs, before a second column is begun
_LONGEST_PROPERTY = 255  # characters
_LEADING = 1.2
_LATIN_WIDTH = 0.66  # ems for each letter, in the widest of the usual bold typefaces


def write(deck: Deck, path: Path) -> None:
    document = master.presentation(deck.look)
    for slide in deck.slides:
        _add(document, slide, deck.look.lang, path.with_suffix(".picture"))
    _list_notes_master(document)
    about = document.core_properties
    about.title = clean(deck.title)[:_LONGEST_PROPERTY]
    about.last_modified_by, about.comments = "", ""
    document.save(package := io.BytesIO())
    # Packed again without the time of day, so that the same command gives the same bytes.
    with zipfile.ZipFile(package) as dated, zipfile.ZipFile(path, "w") as timeless:
        for name in dated.namelist():
            packing = zipfile.ZIP_STORED if "/media/" in name else zipfile.ZIP_DEFLATED
            timeless.writestr(zipfile.ZipInfo(name), dated.read(name), packing)


def _add(document: Any, slide: Slide, lang: str, scratch: Path) -> None:
    layout = master.LAYOUTS[slide.layout]
    if slide.picture and slide.body:
        layout = master.PICTURE_WITH_TEXT
    page = document.slides.add_slide(document.slide_layouts[layout.number])
    title, *bodies = page.placeholders
    _fill(title, [slide.title], layout.title.size, lang)
    column = max(_COLUMN, math.ceil(len(slide.body) / max(1, len(bodies))))
    for number, (shape, style) in enumerate(zip(bodies, layout.bodies)):
        _fill(shape, slide.body[number * column : (number + 1) * column], style.size, lang)
    if slide.picture:
        top = max(each.top + each.height for each in page.placeholders)
        _add_picture(page, slide.picture, top, scratch)
    notes = page.notes_slide.notes_text_frame
    notes.text = "\n".join(clean(each) for each in slide.notes if each)
    _mark_language(notes, lang)


def _add_picture(page: Any, reel: Reel, top: int, scratch: Path) -> None:
    """As large as fits under the text."""
    (POSTER if len(reel) == 1 else FORMATS["gif"]).write(reel, scratch)
    shape = reel.look.size.height / reel.look.size.width
    width = min(master.WIDTH, int((master.HEIGHT - top) / shape))
    image = io.BytesIO(scratch.read_bytes())
    scratch.unlink()
    left = (master.WIDTH - width) // 2
    picture = page.shapes.add_picture(image, left, top, width, int(width * shape))
    picture.element.nvPicPr.cNvPr.set("descr", clean(reel.alt))


def _fill(shape: Any, paragraphs: Sequence[str], size: int, lang: str) -> None:
    if not any(paragraphs):
        shape.element.getparent().remove(shape.element)  # or it would ask to be clicked
        return
    frame = shape.text_frame
    frame.text = "\n".join(map(clean, paragraphs))
    _mark_language(frame, lang)
    # PowerPoint shrinks text only once it is edited, and until then uses the share that is stored.
    share = _share_that_fits(paragraphs, Pt(size), shape.width, shape.height)
    if share < 1:
        body = frame._txBody.bodyPr
        body.append(body.makeelement(qn("a:normAutofit"), fontScale=str(round(share * 100_000))))


def _share_that_fits(paragraphs: Sequence[str], size: int, width: int, height: int) -> float:
    lengths = [sum(map(_ems, paragraph)) for paragraph in paragraphs]
    for tenths in range(10, 2, -1):
        em = size * tenths / 10
        lines = sum(math.ceil(length * em / width) for length in lengths)
        if lines * _LEADING * em <= height:
            break
    return tenths / 10


def _ems(character: str) -> float:
    return 1 if unicodedata.east_asian_width(character) in "WF" else _LATIN_WIDTH


def _mark_language(frame: Any, lang: str) -> None:
    """Without it, kanji may get their Chinese shapes."""
    for paragraph in frame.paragraphs:
        for run in paragraph.runs:
            run._r.get_or_add_rPr().set("lang", master.LOCALES[lang])


def _list_notes_master(document: Any) -> None:
    """python-pptx leaves this list out, and Keynote refuses a deck with notes that lacks it."""
    root, part = document.element, document.part
    relation = part.relate_to(part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = root.makeelement(qn("p:notesMasterIdLst"))
    masters.append(root.makeelement(qn("p:notesMasterId"), {qn("r:id"): relation}))
    root.sldMasterIdLst.addnext(masters)
