"""Every line is used, skipped and counted, listed as a note, or refused."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from animate import AnimateError


@pytest.mark.parametrize("gap", ["", "NA", "N/A", "nan", "?", "-", "***", "null", "#N/A", "欠測"])
def test_missing_values_are_skipped_and_counted(read, gap):
    data = read(f"a,b\n1,{gap}\n2,5\n3,6\n{gap},1\n5,8\n")
    assert (data.x[:, 0].tolist(), data.skipped) == ([2, 3, 5], 2)


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("id,x,y\n#1,1,5\n2,2,6\n#3,3,8\n", 0),
        ("ink,x,y\n#ff0000,1,5\n#00ff00,2,6\n#0000ff,3,8\n", 0),
        ("rank x y\n#1 1 5\n#2 2 6\n#3 3 8\n", 0),
        ("x,y\n1,5\n#1.5,50\n2,6\n# 2.5,60\n3,8\n", 2),
        ("No,x,y\n1,1,5\n2,2,6\n3,3,8\nTotal,6,19\n", 1),
        ("who,x,y\na,1,5\nb,2,6\nSubtotal,3,11\nc,3,8\nMean,2,6.3\n", 2),
        ("x,y\n1,5\nx,y\n2,6\nsecond day\n3,8\nSD,1.5\nSource: us\n", 1),
        ("x y note\n1 5 ok\n2 6\n3 8 very good\n", 0),
        ("group,x,y\nA,1,5\n,2,6\n,3,8\n", 0),
    ],
)
def test_odd_lines(read, text, skipped):
    data = read(text, x="x", y="y")
    assert (data.y.tolist(), data.skipped) == ([5, 6, 8], skipped)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("who x y z\nb 3 30\na 1 10 100\nc 2 20 200\nd 4 40 400\n", 2),
        ("who x y z\na 1 10 100\nb 3 30\nc 2 20 200\n", 3),
        ("who x y z\na 1 10 100\nc 2 20 200\nb 3 30\n", 4),
        ("who x y\na 1 10\nNew York 2 20\nc 3 30\n", 3),
        ("who,x,y\na,1,10\nLee, J,2,20\nc,3,30\n", 3),
        ("x,y\nabout 4,1\n5,2\n6,3\n", 2),
        ("x,y\n4,error\n5,2\n6,3\n", 2),
        ("x,y\n1,2\n2,3\n3,4o\n4,5\n", 4),
        ("x,y\n1,2\n2,3\n\nu,v\n7,8\n9,9\n", 5),
        ('x,y,note\n1,2,"two\nlines"\n2,3,\n3,oops,\n4,5,\n', 5),
    ],
)
def test_a_faulty_line_is_named(read, text, line):
    with pytest.raises(AnimateError, match=rf"Line {line}\b"):
        read(text, x="x", y="y")


def test_a_row_that_ends_early_is_told(read):
    data = read("x,y,z\n1,5,9\n2,6\n3,8,9\n")
    assert data.y.tolist() == [5, 6, 8] and "end early" in data.remarks[0]


ODD = ["3,NA", "# note", "#3,4", "Total,9", "t,v", "restarted", "?,1"]


@settings(max_examples=100)
@given(st.lists(st.sampled_from([*ODD, "", "7.5,2", "8,-1"]), max_size=12))
def test_the_counts_add_up_to_the_lines(read, lines):
    data = read("\n".join(["t,v", *(f"{n},{n * n}" for n in range(2, 17)), *lines]))
    notes = re.search(r"notes or repeated names: (\d+)", " ".join(data.remarks))
    told = len(data.y) + data.skipped + (int(notes[1]) if notes else 0)
    assert told == 15 + len([line for line in lines if line])
    assert len(data.y) == 15 + lines.count("7.5,2") + lines.count("8,-1")


def test_a_last_row_with_a_word_for_its_class_is_no_note(read):
    text = "k,a\n1,5\n2,6\nother,7\n1,8\n2,9\nother,10\n"
    assert read(text, x="a", y="k", task="classify").y.tolist() == [0, 1, 2, 0, 1, 2]
