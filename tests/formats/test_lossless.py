import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from helpers import decode
from PIL import Image, ImageSequence
from reels import reel_of, square

import animate
from animate.formats import apng, gif, png, webp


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


@pytest.mark.parametrize("coarseness", [0, 2])
@pytest.mark.parametrize("write", [apng.write, webp.write, png.write_frames])
def test_a_transparent_clip_keeps_its_alpha_and_leaves_no_trail(write, coarseness):
    frames = [[square(x, 20.3, "#1c63d5", alpha=0.5)] for x in (10.2, 17.5, 17.5, 90)] + [[]]
    reel = reel_of(frames, transparent=True, coarseness=coarseness)
    write(reel, Path("a"))
    if Path("a").is_dir():
        decoded = [np.asarray(Image.open(path)) for path in sorted(Path("a").iterdir())]
    else:
        decoded = [np.array(each) for each in ImageSequence.Iterator(Image.open("a"))]
    assert len(decoded) == 5 and not decoded[-1][..., 3].any()
    assert decoded[3][25, 95].tolist() == pytest.approx([0x1C, 0x63, 0xD5, 128], abs=1)
    for at, frame in enumerate(decoded):
        exact = reel.pixels(at)
        seen = exact[..., 3] > 0
        assert np.array_equal(frame[..., 3], exact[..., 3])
        assert np.array_equal(frame[seen], exact[seen])


@pytest.mark.parametrize("write", [gif.write, apng.write, webp.write])
def test_frames_in_which_nothing_moves(write):
    write(reel_of([[], [], [square(5, 5, "#000000")], []]), Path("a"))
    frames, durations, _ = decode("a")
    assert [frame.min() for frame in frames] == [255, 255, 0, 255]
    assert durations == [0.1] * 4
