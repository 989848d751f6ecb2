"""What holds for every scene."""

import numpy as np
import pytest
from seen import Seen, check_text, footage

import animate
from animate.clip.strip import filmstrip
from animate.marks.box import Box
from animate.scenes.base import Panel
from animate.scenes.beats import Moment
from animate.style.sizes import SIZES
from animate.style.words import LANGUAGES

LONG = {"en": ("A title that runs on and on " * 4)[:100], "ja": "とても長い題名です。" * 10}
TRAINING = ["fit", "loss", "units", "buildup", "centres", "network", "landscape", "overview"]


def check_frames(clip, smallest=11):
    for position in (0, len(clip) // 2, len(clip) - 1):
        check_text(clip.canvas(clip.look.size), position, smallest)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scene", TRAINING)
def test_text_is_inside_can_be_read_and_overlaps_nothing(held, compared, scene, size, lang):
    for subject, title in ((held, None), (held, LONG[lang]), (compared, None)):
        clip = footage(subject, scene, size=size, lang=lang, title=title)
        drawn = "".join(mark.text for mark in clip.canvas(clip.look.size).header.title)
        assert drawn.replace(" ", "") == clip.title.replace(" ", "")
        check_frames(clip, 12 if size == "phone" else 11)


@pytest.mark.parametrize(
    "options",
    [
        {"hidden": 1},
        {"hidden": 3},
        {"hidden": 200},
        {"hidden": "9,9"},
        {"function": "1e7*x"},
        {"compare": "seed=1,2,3,4,5,6"},
    ],
    ids=str,
)
@pytest.mark.parametrize("size", ["blog", "phone"])
def test_text_with_other_runs_and_long_names(options, size):
    run = animate.train(iterations=30, **options)
    names = {
        "xlabel": "Time since the start of the trial (s)",
        "ylabel": "Mean height above the ground (m)",
    }
    for scene in TRAINING:
        check_frames(footage(run, scene, size=size, **names), 12 if size == "phone" else 11)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("scene", TRAINING)
def test_text_in_filmstrips(classic, scene, lang):
    page = filmstrip(footage(classic, scene, lang=lang).made, LONG[lang])
    check_text(page, 0)
    counters = [mark.text for mark in page.still if mark.role == "reading"][::2]
    assert len(set(counters)) == 6


@pytest.mark.parametrize("scene", TRAINING)
def test_placing_changes_nothing(short, scene):
    made = footage(short, scene).made
    before, moment = dict(vars(made)), made.beats(1)[3].moment
    first = made.place(Box(0, 0, 700, 400))
    marks = repr(first.at(moment))
    made.place(Box(5, 5, 300, 200), Panel(colour="#123456", detail="brief")).at(Moment())
    assert vars(made) == before and repr(first.at(moment)) == marks


@pytest.mark.parametrize("scene", TRAINING)
def test_frames_in_any_order_are_the_same(classic, scene):
    clip = animate.render(classic, scene)
    for position in [5, 6, 0, 30, 31, 3]:
        assert np.array_equal(clip.frame(position), animate.render(classic, scene).frame(position))
    assert not np.array_equal(clip.frame(1)[70:], clip.frame(-1)[70:])  # more than the counter


@pytest.mark.parametrize("scene", TRAINING)
def test_japanese_leaves_no_english(held, compared, scene):
    for subject in (held, compared):
        seen = Seen(subject, scene, position=3, lang="ja")
        said = " ".join([*seen.texts, seen.footage.alt])
        words = "".join(c if c.isascii() and c.isalpha() else " " for c in said)
        assert [word for word in words.split() if len(word) > 1] == []


@pytest.mark.parametrize("scene", ["units", "buildup", "centres", "network", "landscape"])
def test_a_scene_says_why_it_cannot(scene):
    with pytest.raises(animate.AnimateError, match=f"The {scene} scene needs"):
        animate.render(animate.Recorder([0, 1], [0, 1], abs).run, scene)


def test_a_users_own_scene_is_given_each_snapshots_position(classic):
    class Level:
        xlabel, ylabel = "across", "up"

        def draw(self, plot, run, k):
            yield plot.line(run.grid, run.fit[k]).meaning("mine")

    assert len(footage(classic, Level())) == 31
    for step in (100, 2000):
        seen = Seen(classic, Level(), step)
        assert seen.y(seen.one("mine").points, "fit") == pytest.approx(classic.fit[step // 100])
    assert (seen.one("x label").text, seen.one("y label").text) == ("across", "up")
