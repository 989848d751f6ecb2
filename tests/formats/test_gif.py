from itertools import cycle
from pathlib import Path

import numpy as np
import pytest
from helpers import decode, psnr
from hypothesis import given, settings
from hypothesis import strategies as st
from reels import reel_of, square

import animate
from animate.formats import gif
from animate.marks.kinds import Dots, Shape
from animate.style.themes import THEMES

SCENES = ("fit", "loss", "units", "network", "overview")


@pytest.mark.parametrize(("scene", "theme"), list(zip(SCENES, cycle(THEMES))))
def test_every_frame_is_true_and_nothing_shimmers(short, scene, theme):
    clip = animate.render(short, scene, theme=theme)
    frames, _, _ = decode(clip.save("a.gif"))
    exact = [clip.frame(at) for at in range(len(clip))]
    assert len(frames) == len(exact)
    for at, (shown, true) in enumerate(zip(frames, exact)):
        assert psnr(shown, true) >= 40
        background = (true == true[0, 0]).all(axis=2)
        assert (shown[background] == true[0, 0]).all()  # so no old curve shows through
        still = (true == exact[at - 1]).all(axis=2)
        assert np.array_equal(shown[still], frames[at - 1][still])


@pytest.mark.parametrize("scene", ["fit", "units"])
def test_the_shaded_regions_of_ten_classes(scene):
    random, labels = np.random.default_rng(0), np.arange(300) % 10
    inputs = random.normal(random.uniform(0, 10, (10, 2))[labels], 0.6)
    clip = animate.render(animate.train(inputs, labels, iterations=200, every=40), scene)
    frames, _, _ = decode(clip.save("a.gif"))
    assert min(psnr(frame, clip.frame(at)) for at, frame in enumerate(frames)) >= 40


@pytest.mark.parametrize("fps", [0.5, 10, 24, 30, 60])
def test_speed_and_the_closing_pause(classic, fps):
    clip = animate.render(classic, fps=fps, hold=1.5, size="200x120")
    frames, durations, _ = decode(clip.save("a.gif"))
    assert sum(durations) == pytest.approx(len(clip) / fps + 1.5, abs=0.011)
    assert min(durations) >= 0.02 and durations[-1] >= 1.5
    assert min(psnr(frames[at], clip.frame(at)) for at in (0, -1)) >= 40


def test_it_loops_for_ever_or_has_no_loop_block(short):
    assert decode(animate.render(short).save("a.gif"))[2]["loop"] == 0
    assert b"NETSCAPE" not in animate.render(short, once=True).save("a.gif").read_bytes()


def test_the_command_can_be_read_back_and_run_again(cli):
    import shlex

    Path("private").mkdir()
    Path("private/my data.csv").write_text("a,b\n1,2\n2,5\n3,4\n")
    title = "-it's 気温 " + "x" * 180
    cli(
        "private/my data.csv",
        "--out",
        "private/out",
        "--iterations",
        20,
        "--title",
        title,
        "--once",
        "--size",
        "slide",
    )
    made = Path("private/out/loss.gif")
    assert b"private" not in made.read_bytes() and b"my data" not in made.read_bytes()
    Path("private/my data.csv").rename("TABLE")
    cli(*shlex.split(animate.made_with(made))[3:], "--out", "again")
    assert Path("again/loss.gif").read_bytes() == made.read_bytes()


@settings(max_examples=12)
@given(
    scene=st.sampled_from(SCENES),
    size=st.tuples(st.integers(100, 500), st.integers(100, 500)),
    colours=st.tuples(*[st.integers(0, 0xFFFFFF).map("#{:06x}".format)] * 3),
)
def test_any_size_and_colours(short, scene, size, colours):
    theme = animate.Theme(**dict(zip(("background", "fit", "ink"), colours)))
    clip = animate.render(short, scene, size=size, theme=theme)
    frames, _, _ = decode(clip.save("a.gif"))
    assert min(psnr(frame, clip.frame(at)) for at, frame in enumerate(frames)) >= 40


def written(frames):
    reel = reel_of(frames)
    gif.write(reel, Path("a.gif"))
    return decode("a.gif")[0], [reel.pixels(at)[..., :3].copy() for at in range(len(reel))]


def test_a_fade_through_more_colours_than_a_palette_holds_keeps_every_area_exact():
    inks = np.random.default_rng(0).integers(0, 1 << 24, 40)
    frames = [
        [
            square(20 * (at % 10), 20 * (at // 10), f"#{ink:06x}", alpha, side=20)
            for at, ink in enumerate(inks)
        ]
        for alpha in np.linspace(0, 1, 25)
    ]
    shown, exact = written(frames)
    assert len(np.unique(np.array(exact)[:, ::10, ::10].reshape(-1, 3), axis=0)) > 900
    assert np.array_equal(shown, exact)


def test_small_errors_do_not_add_up_as_a_picture_fills():
    random = np.random.default_rng(0)
    inks = ["#1c63d5", "#d9600b", "#0a8f72"]
    dots = [Dots(random.uniform(0, (200, 120), (15, 2)), 1.5, inks[at % 3]) for at in range(60)]
    shown, exact = written([dots[:count] for count in range(60)])
    assert min(map(psnr, shown, exact)) >= 40


def test_a_pale_line_that_comes_late_is_not_lost():
    line = Shape(np.array([(0.0, 60), (200, 60)]), "#ececec", crisp=True)
    shown, _ = written([[], [line]])
    assert shown[1].min() == 0xEC
