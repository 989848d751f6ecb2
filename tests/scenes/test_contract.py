"""What holds for every scene."""

from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg

import animate
from animate.clip.strip import filmstrip
from animate.marks.kinds import Text
from animate.painters.paint import Painter
from animate.scenes import SCENES
from animate.style.sizes import SIZES
from animate.style.words import LANGUAGES

LONG = {"en": ("A title that runs on and on " * 4)[:100], "ja": "とても長い題名です。" * 10}


def check_text(sheet, position):
    texts = [
        mark
        for mark in sheet.still + sheet.moving(position)
        if isinstance(mark, Text) and mark.text
    ]
    page = sheet.page
    for text in texts:
        box = text.box
        assert min(box.left, box.top, page.right - box.right, page.bottom - box.bottom) >= 0, text
        assert not text.text.endswith("…"), text
    for a, b in combinations(texts, 2):
        across = min(a.box.right, b.box.right) - max(a.box.left, b.box.left)
        down = min(a.box.bottom, b.box.bottom) - max(a.box.top, b.box.top)
        assert min(across, down) <= 0, (a, b)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("scene", SCENES)
def test_text_is_inside_and_overlaps_nothing(classic, compared, scene, size, lang):
    for subject in (classic, compared):
        for title in (None, LONG[lang]):
            clip = animate.render(subject, scene, size=size, lang=lang, title=title)
            canvas = clip.canvas(clip.look.size)
            assert "".join(mark.text for mark in canvas.header.title).replace(
                " ", ""
            ) == clip.title.replace(" ", "")
            for position in (0, len(clip) // 2, len(clip) - 1):
                check_text(canvas, position)


@pytest.mark.parametrize(
    "options",
    [
        {"hidden": 1},
        {"hidden": 3},
        {"hidden": 200},
        {"hidden": "9,9"},
        {"holdout": 0.3},
        {"function": "1e7*x"},
        {"compare": "seed=1,2,3,4,5,6"},
    ],
    ids=str,
)
def test_text_with_other_runs(options):
    run = animate.train(iterations=100, **options)
    for scene in SCENES:
        clip = animate.render(run, scene, xlabel="time (s)", ylabel="height (m)")
        check_text(clip.canvas(clip.look.size), len(clip) - 1)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("scene", SCENES)
def test_text_in_filmstrips(classic, scene, lang):
    clip = animate.render(classic, scene, lang=lang)
    check_text(filmstrip(clip.new_scene(), LONG[lang]), 0)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("scene", SCENES)
def test_fast_frames_in_any_order_equal_full_paintings(classic, scene, lang):
    clip = animate.render(classic, scene, lang=lang)
    for position in [5, 6, 7, 8, 0, 19, 20, 3, 3, 12]:
        renderer = RendererAgg(*clip.size, 72)
        canvas = clip.canvas(clip.look.size)
        Painter(renderer, 1, 450).paint(canvas.still + canvas.moving(position))
        assert np.array_equal(clip.frame(position), np.asarray(renderer.buffer_rgba())[..., :3])
    assert not np.array_equal(
        clip.frame(1)[70:], clip.frame(-1)[70:]
    )  # more than the counter moves


@pytest.mark.parametrize("scene", SCENES)
def test_japanese_leaves_no_english(classic, compared, scene):
    for subject in (classic, compared):
        clip = animate.render(subject, scene, lang="ja")
        canvas = clip.canvas(clip.look.size)
        texts = [mark.text for mark in canvas.still + canvas.moving(3) if isinstance(mark, Text)]
        words = "".join(
            c if c.isascii() and c.isalpha() else " " for c in " ".join([*texts, clip.alt])
        )
        assert [word for word in words.split() if len(word) > 1] == []
