import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import python

from animate import AnimateError
from animate.marks import glyphs
from animate.marks.kinds import Text
from animate.marks.typeface import typeface_for
from animate.painters.raster import Raster
from animate.style.fonts import font_files
from animate.style.text import clean


def width(text, font=None):
    return glyphs.advance(text, False, font)


def drawn(text, font=None):
    return np.concatenate([outline.vertices for outline, _ in glyphs.outlines(text, False, font)])


def test_pairs_are_kerned():
    assert width("To") < width("T") + width("o") - 0.03


def test_a_mark_stands_over_its_letter():
    letter, marked = drawn("x"), drawn("x\u0302")
    hat = marked[len(letter) :]
    assert width("x\u0302") == width("x")
    assert hat[:, 1].min() > letter[:, 1].max()
    assert hat[:, 0].mean() == pytest.approx(letter[:, 0].mean(), abs=0.04)


def test_the_first_hebrew_letter_is_at_the_right():
    assert drawn("אב")[-len(drawn("א")) :] == pytest.approx(drawn("א") + np.array([width("ב"), 0]))


def test_a_number_runs_forwards_in_hebrew():
    assert drawn("א 12")[: len(drawn("12"))] == pytest.approx(drawn("12"))


def test_a_bracket_is_mirrored_in_hebrew():
    assert drawn("א (ב)")[: len(drawn("("))] == pytest.approx(drawn("("))


def test_arabic_letters_join_unless_told_not_to():
    assert width("ببب") < 0.8 * 3 * width("ب")
    assert width(clean("بب\u200cس")) == pytest.approx(width("بب") + width("س"))
    assert width(clean("ب\u200cبس")) == pytest.approx(width("ب") + width("بس"))


@pytest.mark.parametrize("font", [None, "DejaVu Serif", "cmr10"])
def test_digits_do_not_jitter(font):
    numbers = ["1,111.11", "7,474.07", "0,000.00", "9,171.71"]
    assert len({round(width(f"T{number}A", font), 9) for number in numbers}) == 1


def test_each_script_finds_its_font():
    families = [typeface_for(each, False, None).family for each in "aȳ損א"]
    assert families == ["Source Sans Pro", "Source Sans Pro", "IPAexGothic", "DejaVu Sans"]


def test_a_family_is_found_by_name_with_its_bold():
    files = [font_files("dejavu serif", bold)[0].path.name for bold in (False, True)]
    assert files == ["DejaVuSerif.ttf", "DejaVuSerif-Bold.ttf"]


def test_a_font_may_be_a_file(tmp_path):
    own = shutil.copy(font_files("serif", False)[0].path, tmp_path / "own.ttf")
    assert width("Loss", own) == width("Loss", "DejaVu Serif") != width("Loss")


def test_what_cannot_be_drawn_is_named(tmp_path):
    (tmp_path / "notes.ttf").write_text("not a font")
    with pytest.raises(AnimateError, match="not a font"):
        width("a", tmp_path / "notes.ttf")
    with pytest.raises(AnimateError, match="DejaVu Serif"):
        width("a", "DejaVu Serf")
    with pytest.raises(AnimateError, match=r"U\+10FFF0"):
        width("a \U0010fff0")


def test_measuring_text_needs_no_matplotlib():
    python(
        "-c",
        "import sys; from animate.marks import glyphs; glyphs.advance('a損', True, 'serif');"
        "assert 'matplotlib' not in sys.modules",
    )


def test_threads_paint_the_same_pixels():
    def paint(number):
        marks = [
            Text(f"{number} {chr(0x4E00 + number % 2)} {chr(0x410 + number)}", 5, 20, 20, "red")
        ]
        return Raster(120, 40, 1, []).frame(marks).copy()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(paint, range(64)))
    finally:
        sys.setswitchinterval(interval)
    for cache in (glyphs.outlines, glyphs.advance, glyphs.bounds):
        cache.cache_clear()
    assert np.array_equal(together, [paint(number) for number in range(64)])
    assert len({each.tobytes() for each in together}) == 64
