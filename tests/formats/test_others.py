import subprocess
from pathlib import Path

import numpy as np
import pptx
import pypdfium2
import pytest
from helpers import AWKWARD, contents, optional, program, psnr

import animate
from animate.formats import FORMATS
from animate.scenes import SCENES


def nearest(picture, clip):
    return int(np.argmax([psnr(picture, clip.frame(at)) for at in range(len(clip))]))


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_takes_every_scene_and_repeats_its_bytes(name):
    if name == "mp4":
        optional("imageio_ffmpeg")
    options = {
        "iterations": 4,
        "every": 4,
        "hidden": 2,
        "size": "320x180",
        "scene": list(SCENES),
        "format": name,
    }
    files = animate.publish(out="a", **options).files
    assert len(files) > len(SCENES) + 1 and all(path.stat().st_size > 500 for path in files)
    animate.publish(out="b", **options)
    assert contents("a") == contents("b")


def test_the_deck(short):
    deck = pptx.Presentation(
        animate.publish(short, format="pptx", scene="fit,units", title=AWKWARD).files[0]
    )
    assert deck.slide_width * 9 == deck.slide_height * 16
    assert [slide.shapes.title.text for slide in deck.slides] == [
        "The set-up",
        AWKWARD,
        AWKWARD,
        "The result",
    ]
    images = [
        shape.image for slide in deck.slides for shape in slide.shapes if hasattr(shape, "image")
    ]
    assert [(each.ext, each.size) for each in images] == [
        (ext, (1920, 1080)) for ext in ("gif", "gif", "png")
    ]
    assert f"{short.final_loss:.4g}" in deck.slides[3].notes_slide.notes_text_frame.text


def test_libreoffice_prints_the_trained_fit(short):
    office = program("soffice")
    animate.render(short).save("a.pptx")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run(
        [office, profile, "--headless", "--convert-to", "pdf", "a.pptx"],
        check=True,
        capture_output=True,
    )
    last = (
        pypdfium2.PdfDocument("a.pdf")[2]
        .render(scale=2)
        .to_pil()
        .convert("RGB")
        .resize((1920, 1080))
    )
    assert nearest(np.asarray(last), animate.render(short, size="slide")) == 6


def test_an_unknown_suffix_lists_the_known_ones(short):
    with pytest.raises(animate.AnimateError, match=r"\.gif, \.png, \.webp"):
        animate.render(short).save("a.avi")
