import importlib
import pkgutil
import string
from collections import Counter

import matplotlib
import numpy as np
import pytest
from helpers import AWKWARD
from seen import Seen

import animate
from animate.marks.axis import Axis
from animate.style import words
from animate.style.words import WORDS


def test_each_phrase_has_the_same_blanks_in_each_language():
    def blanks(text):
        names = {name for _, name, _, _ in string.Formatter().parse(text) if name}
        return {"iterations" if name == "span" else name for name in names}  # "1 iteration"

    assert [key for key, (en, ja) in WORDS.items() if blanks(en) != blanks(ja)] == []


def test_no_key_is_defined_in_two_files():
    """The later file would win in silence. Ruff finds a key that one file has twice."""
    keys = Counter(
        key
        for part in pkgutil.iter_modules(words.__path__, f"{words.__name__}.")
        for key in importlib.import_module(part.name).WORDS
    )
    assert keys == Counter(list(WORDS))


def test_a_title_is_drawn_as_typed(short):
    assert Seen(short, "fit", title=AWKWARD).one("title").text == AWKWARD


def test_japanese_has_real_glyphs_in_english_pictures(short):
    """Two missing glyphs would be the same box."""
    assert not np.array_equal(
        *(animate.render(short, title=title).frame(0) for title in ("気温", "湿度"))
    )


def test_text_that_cannot_be_drawn_is_named(short):
    with pytest.raises(animate.AnimateError, match=r"U\+10FFF0"):
        animate.render(short, title="a \U0010fff0")


def test_the_print_theme_is_grey(compared):
    assert not np.ptp(animate.render(compared, "overview", theme="print").frame(-1), axis=2).any()


def test_own_colours_and_font(short):
    theme = animate.THEMES["dark"].but(background="#102030", fit="gold")
    frame = animate.render(short, theme=theme).frame(-1)
    assert tuple(frame[0, 0]) == (16, 32, 48) and (frame == (255, 215, 0)).all(axis=2).sum() > 500
    assert not np.array_equal(
        frame, animate.render(short, theme=theme.but(font="DejaVu Serif")).frame(-1)
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fit": "blurple"}, "not a colour"),
        ({"fit": 3}, "not a colour"),
        ({"fit": [1, 2]}, "not a colour"),
        ({"accents": 3}, "a list"),
        ({"dashes": [(1,)]}, "lengths such as"),
        ({"font": "No Such Sans"}, "neither a file"),
        ({"font": 3}, "font is a font file"),
    ],
)
def test_a_bad_theme_is_named(short, change, cause):
    with pytest.raises(animate.AnimateError, match=cause):
        animate.render(short, theme=animate.Theme(**change))


def test_global_state_is_untouched(short):
    settings, random = dict.copy(matplotlib.rcParams), np.random.get_state()[1].copy()
    animate.publish(iterations=5, format="gif,pdf", lang="ja")
    animate.render(short, lang="ja").save("a.pdf")
    assert dict.copy(matplotlib.rcParams) == settings and np.array_equal(
        np.random.get_state()[1], random
    )


@pytest.mark.parametrize(
    ("axis", "labels"),
    [
        (Axis(-1.1, 1.1), ["−1", "0", "1"]),
        (Axis(0, 3e-9), ["0", "1e−9", "2e−9", "3e−9"]),
        (Axis(1e9, 1e9 + 2), ["1,000,000,000", "1,000,000,001", "1,000,000,002"]),
        (Axis(0.5, 200, "log"), ["1", "10", "100"]),
        (Axis(19700, 19790, "dates"), ["2024-01", "2024-02", "2024-03"]),
    ],
)
def test_ticks(axis, labels):
    assert [label for _, label in axis.ticks(4)] == labels
