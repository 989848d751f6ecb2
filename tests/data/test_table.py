import datetime
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from helpers import real_table
from hypothesis import given, settings
from hypothesis import strategies as st

from animate import AnimateError, limits
from animate.data.options import DataOptions
from animate.data.source import gather


def read_table(path, options):
    return gather(path, options, None)


def read(text, saved_as="utf-8", **options):
    Path("table").write_bytes(text if isinstance(text, bytes) else text.encode(saved_as))
    return read_table("table", DataOptions(**options))


@pytest.mark.parametrize(
    ("name", "options", "rows", "skipped", "labels"),
    [
        ("Thurber.dat", {}, 37, 0, ("x", "y")),
        ("Eckerle4.dat", {}, 35, 0, ("x", "y")),
        ("Gauss1.dat", {}, 250, 0, ("x", "y")),
        ("Misra1a.dat", {}, 14, 0, ("x", "y")),
        ("curvefitting.txt", {}, 10, 0, ("x", "y")),
        ("mcycle.csv", {}, 133, 0, ("times", "accel")),
        ("faithful.xlsx", {}, 272, 0, None),
        ("Excel_output.csv", {}, 13, 0, ("x", "y")),
        ("auto-mpg.csv", {"x": "HorsePower", "y": "mpg"}, 392, 6, ("horsepower", "mpg")),
        ("GLB.Ts+dSST.csv", {"x": "Year", "y": "J-D"}, 138, 1, ("Year", "J-D")),
        (
            "jma_tokyo_cp932.csv",
            {"x": "年月日", "y": "平均気温(℃)"},
            365,
            0,
            ("年月日", "平均気温(℃)"),
        ),
        ("co2-mm-mlo.csv", {"x": "Date", "y": "Average"}, 820, 0, ("Date", "Average")),
    ],
)
def test_real_tables(name, options, rows, skipped, labels):
    points = read_table(real_table(name), DataOptions(**options))
    assert (len(points.x), points.skipped) == (rows, skipped)
    assert labels in (None, (points.xlabel, points.ylabel))
    if name.startswith("jma"):
        assert points.dates and points.y.mean() == pytest.approx(16.402, abs=1e-3)
    if name.startswith("co2"):
        assert points.dates and points.y[0] == 315.71
    if name.startswith("Eckerle"):  # y stands first
        assert (points.x.min(), points.x.max()) == (400, 500)


SAME = {
    "plain": "t,v\n1.5,-2\n2.5,1234.5\n4,7\n",
    "tabs and CRLF": "t\tv\r\n1.5\t-2\r\n2.5\t1234.5\r\n4\t7",
    "spaces": "  t   v\n1.5  -2\n2.5 1234.5\n  4   7\n",
    "decimal commas": "t;v\n1,5;-2\n2,5;1.234,5\n4;7\n",
    "thousands": 't,v\n1.5,-2\n2.5,"1,234.5"\n4,7\n',
    "title and prose": "My data\nMeasured twice, in 2020.\n\n"
    "t,v\n1.5,-2\n\n2.5,1234.5\n4,7\n\nSource: me\n",
    "comments": "# about\n# t v\n1.5 -2\n# more\n2.5 1234.5\n4 7\n",
    "row numbers": ",t,v\n0,1.5,-2\n1,2.5,1234.5\n2,4,7\n",
    "R's row names": '"t" "v"\n"1" 1.5 -2\n"2" 2.5 1234.5\n"3" 4 7\n',
    "empty columns": ",t,v,\n,1.5,-2,\n,2.5,1234.5,\n,4,7,\n",
    "typographic": "t,v\n１.５,−2\n2.5,1234.5\n4,7\n",
    "row numbers last, and dashes for units": "t,v,No\n-,-,-\n1.5,-2,1\n2.5,1234.5,2\n4,7,3\n",
    "tabs and spaces": "t\tv\n1.5\t-2\n2.5  1234.5\n4\t7\n",
    "Markdown": "| t | v |\n|---|---|\n| 1.5 | -2 |\n| 2.5 | 1234.5 |\n| 4 | 7 |\n",
}


@pytest.mark.parametrize("kind", SAME)
def test_kinds_of_table_read_alike(kind):
    points = read(SAME[kind])
    assert (points.x.tolist(), points.y.tolist()) == ([1.5, 2.5, 4], [-2, 1234.5, 7])
    assert (points.xlabel, points.ylabel, points.skipped) == ("t", "v", 0)


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("utf-8", "気温"),
        ("utf-8-sig", "気温"),
        ("utf-16", "気温"),
        ("cp932", "気温"),
        ("cp1252", "Température"),
    ],
)
def test_encodings(encoding, name):
    assert read(f"t,{name}\n1,2\n3,4\n5,7\n", encoding).ylabel == name


def test_accents_in_utf8_are_not_taken_for_japanese():
    assert (
        read("t,town,température\n1,Taë Fébö-Laçfögâ,2\n3,Paris,4\n", x="t", y=3).ylabel
        == "température"
    )


def test_spaces_in_a_cell_do_not_shift_the_columns():
    points = read(
        "From 2020 to 2021\nt\troom\tu\tv\n1\tHall 5\t8\t2\n3\tHall 6\t9\t4\n", x="t", y="v"
    )
    assert points.y.tolist() == [2, 4]


def test_a_total_under_numbered_rows_is_skipped():
    points = read("No,t,v\n1,5,2\n2,7,4\nTotal,12,6\n")
    assert (points.x.tolist(), points.skipped) == ([5, 7], 1)


def test_a_named_encoding_wins():
    assert read("t,вес\n1,2\n3,4\n", "koi8-r", encoding="koi8-r").ylabel == "вес"


@pytest.mark.parametrize("gap", ["", "NA", "N/A", "nan", "?", "-", "***", "null", "#N/A", "欠測"])
def test_missing_values_are_skipped_and_counted(gap):
    points = read(f"a,b\n1,{gap}\n2,5\n3,6\n{gap},1\n5,8\n")
    assert (points.x.tolist(), points.skipped) == ([2, 3, 5], 2)


def test_a_row_of_units_joins_the_labels():
    points = read("time,height\ns,m\n1,2\n3,4\n")
    assert (points.xlabel, points.ylabel) == ("time (s)", "height (m)")


def test_columns_named_x_and_y_win():
    points = read("Y,z,X\n1,5,2\n3,5,4\n")
    assert (points.x.tolist(), points.y.tolist()) == ([2, 4], [1, 3])


def test_columns_by_number():
    assert read("7,5,2\n3,6,4\n", x=3, y=1).y.tolist() == [7, 3]


@pytest.mark.parametrize(
    "date", ["2024-01-{}", "2024/1/{}", "{}/01/2024", "1/{}/2024", "2024年1月{}日", "{} Jan 2024"]
)
def test_dates(date):
    points = read(f"day,v\n{date.format(11)},1\n{date.format(13)},2\n")
    assert points.dates and points.x.tolist() == [19733, 19735]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (b"\x89PNG\r\n\x1a\n", "PNG picture"),
        ("x,y\n1,2\n", "one usable point"),
        ("x,y\n1,2\n1,3\n", "is constant"),
        ("a,b,c\n5,2,3\n4,5,6\n", "1 a, 2 b, 3 c"),
        ("x,y\n1,2\n2,3\n3,4o\n4,5\n", "Line 4"),
        ("d,v\n01/02/2024,1\n01/03/2024,2\n", "--dates"),
        ('x,y\n1,"1,234"\n2,"2,345"\n', "--decimal"),
        ("x,y\n1,5,2,5\n2,5,3,5\n", "commas"),
    ],
)
def test_doubt_is_named(text, cause):
    with pytest.raises(AnimateError, match=cause):
        read(text)


def test_too_many_rows_are_refused():
    with pytest.raises(AnimateError, match="limit"):
        read("1,2\n" * (limits.ROWS + 1000))


def test_workbooks():
    book = openpyxl.Workbook()
    for sheet, factor in ((book.active, 1), (book.create_sheet("Second"), 10)):
        for row in [("day", "v"), *((datetime.date(1970, 1, n), n * factor) for n in (2, 3))]:
            sheet.append(row)
    book.save("book.xlsx")
    with pytest.raises(AnimateError, match="--sheet from: Sheet, Second"):
        read_table("book.xlsx", DataOptions())
    points = read_table("book.xlsx", DataOptions(sheet="second"))
    assert (points.x.tolist(), points.y.tolist(), points.dates) == ([1, 2], [20, 30], True)


@settings(max_examples=100)
@given(
    rows=st.lists(
        st.tuples(*[st.integers(-9000, 9000)] * 2),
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
def test_any_saved_table_reads_back(rows, style, top, end):
    values, (separator, mark) = np.array(rows) / 100, style
    body = "".join(
        separator.join(f"{each:.2f}".replace(".", mark) for each in row) + "\n" for row in values
    )
    points = read((top.format(separator) + body).replace("\n", end))
    assert np.array_equal(np.c_[points.x, points.y], values)


@settings(max_examples=300)
@given(
    st.one_of(
        st.binary(max_size=40),
        st.lists(
            st.sampled_from([*'12.,;\t \n\n"-e#/x', "1,2\n", "3,4\n", "2020-01-02"]), max_size=30
        ).map("".join),
    )
)
def test_anything_else_gives_points_or_a_message(text):
    try:
        points = read(text)
    except AnimateError as error:
        assert str(error).endswith(".")
    else:
        assert len(points.x) == len(points.y) > 1 and np.isfinite([points.x, points.y]).all()
