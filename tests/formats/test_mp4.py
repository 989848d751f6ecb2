from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import optional, psnr
from reels import reel_of, square

import animate
from animate.formats import mp4


def nearest(picture, clip):
    return int(np.argmax([psnr(picture, clip.frame(at)) for at in range(len(clip))]))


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


def test_eased_frames_and_long_holds_each_start_on_time(tmp_path):
    ffmpeg = optional("imageio_ffmpeg")
    durations = [1.5, 0.04, 0.04, 0.04, 2.37, 0.1, 0.1, 0.1, 0.04, 3]
    reel = reel_of([[square(10 * at, 10, "#000000")] for at in range(10)])
    mp4.write(replace(reel, durations=durations), tmp_path / "a.mp4")
    reader = ffmpeg.read_frames(str(tmp_path / "a.mp4"))
    assert next(reader)["fps"] == 25
    rows = [np.frombuffer(each, np.uint8).reshape(120, 200, 3)[15, :, 0] for each in reader]
    shown = np.array([round(np.argmax(row < 128) / 10) for row in rows])
    ends = np.cumsum(np.bincount(shown)) / 25
    assert ends == pytest.approx(np.cumsum(durations), abs=0.021)


def test_an_encoder_that_stops_is_an_error_and_leaves_no_file(short, monkeypatch):
    optional("imageio_ffmpeg")
    monkeypatch.setattr("animate.formats.mp4.x264_options", lambda coarseness: "-no_such_option 1")
    with pytest.raises(animate.AnimateError, match="encoder stopped early"):
        animate.render(short).save("a.mp4")
    assert not list(Path().iterdir())
