import subprocess
import tracemalloc
from pathlib import Path

import numpy as np
import pptx
import pypdfium2
import pytest
from helpers import AWKWARD, contents, decode, optional, program, psnr
from PIL import Image

import animate
from animate.clip.strip import moments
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


@pytest.mark.parametrize("once", [False, True])
@pytest.mark.parametrize("suffix", [".webp", ".apng"])
def test_lossless_formats(short, suffix, once):
    clip = animate.render(short, "units", size="401x227", fps=24, once=once)
    frames, durations, info = decode(clip.save("a" + suffix))
    assert np.array_equal(frames, [clip.frame(at) for at in range(7)])
    assert sum(durations) == pytest.approx(7 / 24 + 2, abs=0.002) and info["loop"] == once


def test_the_poster_and_numbered_frames(short):
    clip = animate.render(short)
    assert np.array_equal(Image.open(clip.save("a.png")), clip.frame(-1))
    frames = sorted(clip.save("frames").iterdir())
    assert [path.name for path in frames] == [f"000{at}.png" for at in range(7)]
    assert all(np.array_equal(Image.open(path), clip.frame(at)) for at, path in enumerate(frames))


@pytest.mark.parametrize(
    ("size", "fps", "written"),
    [("slide", 10, (1920, 1080)), ("801x451", 24, (802, 452)), ("blog", 0.7, (800, 450))],
)
def test_mp4(short, size, fps, written):
    ffmpeg = optional("imageio_ffmpeg")
    clip = animate.render(short, "units", size=size, fps=fps, hold=0.5)
    path = clip.save("動画 1.mp4")
    data = path.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    reader = ffmpeg.read_frames(
        str(path), output_params=["-sws_flags", "accurate_rnd+full_chroma_int"]
    )
    about = next(reader)
    assert (about["size"], about["codec"]) == (written, "h264") and about["pix_fmt"].startswith(
        "yuv420p(tv, bt709"
    )
    assert about["duration"] == pytest.approx(7 / fps + 0.5, abs=0.03)
    width, height = clip.size
    starts = [round(at / fps * about["fps"]) for at in range(7)]
    frames = [
        np.frombuffer(each, np.uint8).reshape(*written[::-1], 3)[:height, :width]
        for at, each in enumerate(reader)
        if at in starts
    ]
    assert [nearest(frames[at], clip) for at in (0, 3, 6)] == [0, 3, 6]
    assert psnr(frames[-1], clip.frame(-1)) > 33


def test_mp4_colours_are_true(short):
    ffmpeg = optional("imageio_ffmpeg")
    _, first, *_ = ffmpeg.read_frames(
        str(animate.render(short, theme=animate.Theme("#20c040")).save("a.mp4"))
    )
    assert list(first[:3]) == pytest.approx([0x20, 0xC0, 0x40], abs=3)


def test_pdf_has_a_vector_page_for_each_frame(short):
    clip = animate.render(short, title=AWKWARD)
    document = pypdfium2.PdfDocument(clip.save("a.pdf"))
    pages = [np.asarray(page.render().to_pil().convert("RGB")) for page in document]
    assert [nearest(page, clip) for page in pages] == list(range(7)) and psnr(
        pages[-1], clip.frame(-1)
    ) > 28
    assert b"/Image" not in Path("a.pdf").read_bytes().replace(b"/ImageB /ImageC /ImageI", b"")
    assert document.get_metadata_dict()["Title"] == AWKWARD


def test_a_strip_is_one_page_of_six_moments_with_both_ends(classic):
    clip = animate.render(classic)
    assert len(pypdfium2.PdfDocument(clip.save("a.strip.pdf"))) == 1
    chosen = moments(clip.new_scene())
    assert len(chosen) == 6 and chosen[:2] == [0, 1] and chosen[-1] == 30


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


@pytest.mark.parametrize("suffix", [".gif", ".webp", ".apng"])
def test_memory_does_not_grow_with_the_frames(suffix):
    def peak(every):
        clip = animate.render(animate.train(iterations=100, every=every), size="400x300")
        tracemalloc.start()
        clip.save("a" + suffix)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1) < peak(10) + 3_000_000  # holding the frames would take 40 MB


def test_an_unknown_suffix_lists_the_known_ones(short):
    with pytest.raises(animate.AnimateError, match=r"\.gif, \.png, \.webp"):
        animate.render(short).save("a.avi")
