import pytest
from hypothesis import given
from hypothesis import strategies as st

from animate.marks.box import Box
from animate.marks.lettering import SMALLEST, Lettering
from animate.style.themes import Theme

letter = Lettering(Theme())
LONG = "Mean annual temperature anomaly against the years 1951–1980 (°C)"


def test_a_line_shrinks_and_is_never_cut():
    mark = letter(LONG, 0, 0, room=200)
    assert mark.text == LONG and 199 < mark.box.width <= 200


def test_a_paragraph_shrinks_a_little_before_it_wraps():
    whole = letter.width(LONG, 16)
    assert letter.paragraph(LONG, 0.95 * whole, 16).lines == [LONG]
    wrapped = letter.paragraph(LONG, 0.8 * whole, 16)
    assert wrapped.size == 16 and " ".join(wrapped.lines) == LONG
    assert wrapped.width < 0.6 * whole  # two lines of about one length


def test_a_paragraph_takes_more_lines_rather_than_become_unreadable():
    found = letter.paragraph(LONG, 90, 16)
    assert found.size == SMALLEST and len(found.lines) > 2 and found.width <= 90


def test_a_name_breaks_at_its_joints():
    assert letter.wrap("flipper_length_millimetres", 16, 110) == ["flipper_length_", "millimetres"]


@pytest.mark.parametrize("room", range(50, 200, 7))
def test_japanese_starts_no_line_with_a_closing_mark(room):
    lines = letter.wrap("損失は「ゆっくり」下がり、ニューラルネットワークが収束する。", 16, room)
    assert not any(line[0] in "、。」" or line[-1] == "「" for line in lines)


def test_a_number_keeps_its_counter():
    for room in range(70, 160, 6):
        assert any("1 個" in line for line in letter.wrap("まずデータを 1 個入力する", 16, room))


def test_two_sentences_take_a_line_each():
    lines = ["The error comes back.", "Each weight learns its share of the blame."]
    assert letter.wrap(" ".join(lines), 16, 320) == lines


def test_a_wrapped_line_keeps_the_direction_of_its_text():
    assert letter.wrap("גובה ממוצע height בכיתה", 16, 100)[1] == "\u200fheight בכיתה"


@given(st.text("aW_ 1,損。アא\u0301", max_size=80), st.integers(40, 300), st.integers(15, 80))
def test_any_text_stays_whole_inside_its_box(text, width, height):
    marks = letter.inside(text, Box(0, 0, width, height))
    shown = "".join(mark.text for mark in marks).replace("\u200e", "").replace("\u200f", "")
    assert shown.replace(" ", "") == letter(text, 0, 0).text.replace(" ", "")
    for mark in marks:
        assert mark.box.right <= width + 1e-6 and 0 <= mark.box.top <= mark.box.bottom <= height
