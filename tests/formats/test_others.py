from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from helpers import AWKWARD, contents, optional, psnr

import animate
from animate.formats import FORMATS
from animate.scenes import SCENES


def nearest(picture, clip):
    return int(np.argmax([psnr(picture, clip.frame(at)) for at in range(len(clip))]))


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_takes_every_scene_and_repeats_its_bytes(name):
    if name == "mp4":
        optional("imageio_ffmpeg")
    options = {"iterations": 4, "every": 4, "hidden": 2, "size": "320x180", "format": name}
    options |= {"dataset": "xor", "samples": 12, "scene": list(SCENES)}
    files = animate.publish(out="a", **options).files
    assert len(files) > len(SCENES) + 1 and all(path.stat().st_size > 50 for path in files)
    animate.publish(out="b", **options)
    assert contents("a") == contents("b")


def test_pdf_has_a_vector_page_for_each_frame(short):
    clip = animate.render(short, title=AWKWARD)
    document = pypdfium2.PdfDocument(clip.save("a.pdf"))
    pages = [np.asarray(page.render().to_pil().convert("RGB")) for page in document]
    assert [nearest(page, clip) for page in pages] == list(range(7)) and psnr(
        pages[-1], clip.frame(-1)
    ) > 28
    assert b"/Image" not in Path("a.pdf").read_bytes().replace(b"/ImageB /ImageC /ImageI", b"")
    assert document.get_metadata_dict()["Title"] == AWKWARD


def test_a_strip_is_one_page(classic):
    assert len(pypdfium2.PdfDocument(animate.render(classic).save("a.strip.pdf"))) == 1
