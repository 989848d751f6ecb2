from pathlib import Path

import numpy as np
import pypdfium2
from helpers import AWKWARD
from pages import mismatch, reel, sampler
from reels import square

import animate
from animate.formats import pdf
from animate.style.look import Look


def pages(reel, **settings):
    pdf.write(reel, Path("a.pdf"))
    return [np.asarray(each.render(**settings).to_pil()) for each in pypdfium2.PdfDocument("a.pdf")]


def test_each_frame_is_a_page_of_vectors():
    made = reel(sampler, 3)
    errors = [[mismatch(page, made.pixels(at)) for at in range(3)] for page in pages(made)]
    assert np.array_equal(np.less(errors, 60), np.eye(3))
    assert b"/Image" not in Path("a.pdf").read_bytes().replace(b"/ImageB /ImageC /ImageI", b"")


def test_pages_share_what_stands_still_and_keep_its_place_in_the_pile():
    def marks(frame):
        late = [square(30, 210, "#000000", side=40)] if frame > 9 else []
        return [square(10 + 9 * frame, 20, "#ff0000", side=60), *sampler(0), *late]

    pages(reel(marks, 2))
    two = Path("a.pdf").stat().st_size
    made = reel(marks, 20)
    assert all(mismatch(page, made.pixels(at)) < 60 for at, page in enumerate(pages(made)))
    assert Path("a.pdf").stat().st_size < 3 * two  # ten times, if each page had its own


def test_a_transparent_page_has_no_ground():
    (page,) = pages(reel(sampler, look=Look(transparent=True)), fill_color=(0, 0, 0, 0))
    assert (page[440, 10, 3], page[220, 40, 3]) == (0, 255)


def test_the_title_is_as_typed(short):
    document = pypdfium2.PdfDocument(animate.render(short, title=AWKWARD).save("a.pdf"))
    assert document.get_metadata_dict()["Title"] == AWKWARD


def test_a_strip_is_one_page(short):
    assert len(pypdfium2.PdfDocument(animate.render(short).save("a.strip.pdf"))) == 1
