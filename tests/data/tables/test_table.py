"""Whole files: their encodings, separators and sizes."""

import csv
import io
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from animate import AnimateError, limits

SAME = {
    "plain": "t,v\n1.5,-2\n2.5,1234.5\n4,7\n",
    "tabs and CRLF": "t\tv\r\n1.5\t-2\r\n2.5\t1234.5\r\n4\t7",
    "spaces": "  t   v\n1.5  -2\n2.5 1234.5\n  4   7\n",
    "decimal commas": "t;v\n1,5;-2\n2,5;1.234,5\n4;7\n",
    "thousands": 't,v\n1.5,-2\n2.5,"1,234.5"\n4,7\n',
    "title and prose": "My data\nMeasured twice, in 2020.\n\n"
    "t,v\n1.5,-2\n\n2.5,1234.5\n4,7\n\nSource: me\n",
    "comments": "# about\n# t v\n1.5 -2\n# more\n2.5 1234.5\n4 7\n",
    "names in a comment, with other separators": "# t v\n1.5,-2\n2.5,1234.5\n4,7\n",
    "row numbers": ",t,v\n0,1.5,-2\n1,2.5,1234.5\n2,4,7\n",
    "R's row names": '"t" "v"\n"1" 1.5 -2\n"2" 2.5 1234.5\n"3" 4 7\n',
    "empty columns": ",t,v,\n,1.5,-2,\n,2.5,1234.5,\n,4,7,\n",
    "typographic": "t,v\n１.５,−2\n2.5,1234.5\n4,7\n",
    "row numbers last, and dashes for units": "t,v,No\n-,-,-\n1.5,-2,1\n2.5,1234.5,2\n4,7,3\n",
    "tabs and spaces": "t\tv\n1.5\t-2\n2.5  1234.5\n4\t7\n",
    "Markdown": "| t | v |\n|---|---|\n| 1.5 | -2 |\n| 2.5 | 1234.5 |\n| 4 | 7 |\n",
    "NUL bytes": "t\tv\r\n\x001,5\t-2\r\n\x002,5\t1234,5\r\n4\t7\r\n\0\0\0",
    "a count of the rows": "3\nt v\n1.5 -2\n2.5 1234.5\n4 7\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_kinds_of_table_read_alike(read, kind):
    data = read(SAME[kind])
    assert (data.x[:, 0].tolist(), data.y.tolist()) == ([1.5, 2.5, 4], [-2, 1234.5, 7])
    assert (data.inputs[0].name, data.output.name, data.skipped) == ("t", "v", 0)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "気温"),
        ("utf-8-sig", "気温"),
        ("utf-16", "気温"),
        ("cp932", "気温"),
        ("cp1252", "Température"),
        ("cp1252", "d (µm) at 20 °C"),
    ],
)
def test_encodings(read, encoding, name):
    assert read(f"t,{name}\n1,2\n3,4\n5,7\n", encoding).output.name == name


def test_an_accent_far_down_a_file_counts(read):
    text = "t,k\n" + "1,tea\n2,tea\n" * 20_000 + "3,café noir\n4,café noir\n"
    assert read(text, "cp1252").classes == ("café noir", "tea")


def test_a_named_encoding_wins(read):
    assert read("t,вес\n1,2\n3,4\n", "koi8-r", encoding="koi8-r").output.name == "вес"


def test_spaces_in_a_cell_do_not_shift_the_columns(read):
    text = "From 2020 to 2021\nt\troom\tu\tv\n1\tHall 5\t8\t2\n3\tHall 6\t9\t4\n"
    assert read(text, x="t", y="v").y.tolist() == [2, 4]


def test_a_note_may_run_over_lines(read):
    assert read('x,y,note\n1,5,"wet,\nthen dry"\n2,6,\n3,8,ok\n').y.tolist() == [5, 6, 8]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("x,y\n", "No line holds a number"),
        (b"\x89PNG\r\n\x1a\n", "PNG picture"),
        ("x,y\n1,2\n", "one usable point"),
        ("a,y\n1,2\n1,3\n", "'a' is constant"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "commas"),
        ("depth\n1,5\n2,25\n3,5\n", "--decimal comma"),
        ('x,y,size\n1,1,s\n2,2,"3 ft\n3,3,s\n4,4,s\n', "Line 3 has a quotation mark"),
        ('x,y,size\n1,1,"3 ft\n2,2,s\n3,3,4 ft"\n4,4,s\n', "Line 2 has a quotation mark"),
    ],
)
def test_doubt_is_named(read, text, cause):
    with pytest.raises(AnimateError, match=cause):
        read(text)


def test_too_many_rows_are_refused(read):
    with pytest.raises(AnimateError, match="limit"):
        read("1,2\n" * (limits.ROWS + 1000))


def test_a_very_long_name_is_cut_and_can_still_be_chosen(read):
    name = "word " * 2000
    data = read(f"a,b,{name}\n1,2,3\n4,5,7\n", x="a", y=name)
    assert (len(data.output.name), data.y.tolist()) == (limits.TEXT, [3, 7])


def test_no_label_names_the_file(read):
    data = read("Export,Table.csv\n1,2\n3,5\n")
    assert "table" not in repr((data.inputs, data.output, data.remarks)).lower()


def test_a_wide_table_takes_memory_by_its_numbers(read, monkeypatch):
    monkeypatch.setattr(limits, "TABLE_BYTES", 2_000_000)  # so much is reserved, though unused
    values = np.random.default_rng(0).integers(100, 999, (6000, 65))
    text = "\n".join(",".join(map(str, row)) for row in values.tolist())
    read("1,2\n3,4\n")  # the imports are not counted
    tracemalloc.start()
    data = read(text, x="1-64", y=65)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(np.c_[data.x, data.y], values)
    assert peak < 50 * values.size  # a string for each cell would take 60 bytes


@settings(max_examples=100)
@given(
    rows=st.lists(
        st.tuples(*[st.integers(-(10**7), 10**7)] * 2),
        min_size=2,
        max_size=8,
        unique_by=lambda row: row[0],
    ),
    style=st.sampled_from(
        [(",", "."), (";", ","), ("\t", ","), ("\t", "."), (" ", "."), (";", ".")]
    ),
    top=st.sampled_from(["", "a{0}b\n", "A title\n\na{0}b\n", "# note\na{0}b\n"]),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_any_saved_table_reads_back(read, rows, style, top, end):
    values, (separator, mark) = np.array(rows) / 100, style
    body = "".join(
        separator.join(f"{each:.2f}".replace(".", mark) for each in row) + "\n" for row in values
    )
    data = read((top.format(separator) + body).replace("\n", end), missing="none")
    assert np.array_equal(np.c_[data.x, data.y], values)


@settings(max_examples=150)
@given(
    seed=st.integers(0, 10**6),
    labels=st.lists(
        st.sampled_from(["Red fox", "owl", 'say "hi"', "a,b", "猫", "#7", "total", "F", "none"]),
        min_size=2,
        max_size=4,
        unique=True,
    ),
    inputs=st.integers(1, 4),
    label_first=st.booleans(),
    separator=st.sampled_from(",;\t"),
)
def test_any_labelled_table_reads_back(read, seed, labels, inputs, label_first, separator):
    random = np.random.default_rng(seed)
    x = random.normal(size=(24, inputs)).round(2)
    y = random.permutation(24) % len(labels)
    gaps = random.random(24) < 0.1
    typings = [str, str, str, str.upper, "{} ".format, " {}".format]
    names = [f"in{n}" for n in range(inputs)]
    rows = [[*names, "kind"]]
    for point, position, gap in zip(x.tolist(), y, gaps):
        rows.append(
            [*point[:-1], "NA" if gap else point[-1], random.choice(typings)(labels[position])]
        )
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [row[-1], *row[:-1]] if label_first else row for row in rows
    )
    data = read(text.getvalue(), x=names, y="kind")
    assert np.array_equal(data.x, x[~gaps]) and data.skipped == gaps.sum()
    found = [data.classes[int(each)].lower() for each in data.y]
    assert found == [labels[each].lower() for each in y[~gaps]]


PIECES = [*'12.,;\t \n\n"-e#/x:%', "1,2\n", "3,4\n", "2020-01-02", "a,b\n", "kg", "TRUE", "1/2/03"]


@settings(max_examples=400)
@given(
    st.one_of(st.binary(max_size=40), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)),
    st.sampled_from([{}, {"x": "row", "y": 1}, {"x": "all", "y": 2}, {"task": "classify"}]),
)
def test_anything_else_gives_points_or_a_message(read, text, options):
    try:
        data = read(text, **options)
    except AnimateError as error:
        assert str(error).endswith(".")
    else:
        assert len(data.x) == len(data.y) > 1 and np.isfinite(np.c_[data.x, data.y]).all()


@pytest.mark.parametrize("path", [r"C:\Users\me\run7.spc", "/home/me/run7", r"\\lab\runs"])
def test_no_label_is_a_path(read, path):
    assert read(f"t (1/s),{path}\n1,2\n3,4\n").output.name == "column 2"
