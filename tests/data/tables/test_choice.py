"""Which columns and rows are used."""

import pytest

from animate import AnimateError

WIDE = "id,a,b,c,town,kind\n1,5,2,7,p,u\n2,6,4,9,q,v\n3,8,3,1,p,u\n4,9,1,2,q,v\n"
LONG = "area,year,n\n" + "".join(
    f"{area},{year},{year * size}\n"
    for year in (1, 2, 3)
    for area, size in (("Total", 10), ("Hill", 3), ("Coast", 7))
)


@pytest.mark.parametrize(
    ("text", "options", "names"),
    [
        ("Y,z,X\n1,5,2\n3,5,4\n", {}, ["X", "Y"]),
        ("x1,x2,z,y\n1,5,0,2\n3,6,0,4\n", {}, ["x1", "x2", "y"]),
        ("7,5,2\n3,6,4\n", {"x": 3, "y": 1}, ["column 3", "column 1"]),
        ("Index,t,v\n1,5,2\n2,7,4\n", {}, ["t", "v"]),
        ("Index,v\n1,2\n2,4\n", {}, ["Index", "v"]),
        ("sales,day\n5,2024-01-01\n6,2024-01-02\n", {}, ["day", "sales"]),
        ("level\n5\n7\n6\n", {}, ["row", "level"]),
        ("A,B,Start\nV,V,0.5\n5,2,\n6,3,\n", {"x": "row", "y": "A"}, ["row", "A (V)"]),
        (
            "mass (g),top_speed,z\n1,2,3\n4,5,6\n",
            {"x": "Mass", "y": "Top speed"},
            ["mass (g)", "top_speed"],
        ),
        ('"a, b",c,d\n1,2,3\n2,4,5\n', {"x": "a, b,c", "y": "d"}, ["a, b", "c", "d"]),
        (WIDE, {"x": "c, a", "y": "kind"}, ["c", "a", "kind"]),
        (WIDE, {"x": ["b", 2], "y": "kind"}, ["b", "a", "kind"]),
        (WIDE, {"x": "2-4", "y": "kind"}, ["a", "b", "c", "kind"]),
        (WIDE, {"x": "all", "y": "c"}, ["a", "b", "c"]),
        ("kind,a,b\nu,1,2\nv,2,3\nu,4,1\n", {"y": "kind"}, ["a", "b", "kind"]),
    ],
)
def test_columns(read, text, options, names):
    data = read(text, **options)
    assert [each.name for each in (*data.inputs, data.output)] == names


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("a,b,c\n5,2,3\n4,5,6\n", {}, "1 a, 2 b, 3 c"),
        ("Clock,Step,Value\n9.5,0,3\n19.5,1,2\n", {}, "1 Clock, 2 Step, 3 Value"),
        ("epoch,a,b\n1,5,3\n2,4,2\n", {}, "1 epoch, 2 a, 3 b"),
        ("A,B,Start\n5,2,\n6,3,\n", {"y": "A"}, "--x row"),
        (WIDE, {"x": "a,town", "y": "kind"}, "Column 5 town holds text"),
        (WIDE, {"x": "a,b", "y": "a"}, "one column twice"),
        (WIDE, {"x": "a", "y": "knid"}, "Did you mean kind"),
        (LONG, {"where": "area=Hil"}, "Did you mean Hill"),
        (LONG, {"where": "zone=Hill"}, "no column 'zone' for --where"),
        (LONG, {"where": ["area=Hill", "n=7"], "x": "row", "y": 2}, "every --where"),
    ],
)
def test_doubt_is_named(read, text, options, cause):
    with pytest.raises(AnimateError, match=cause):
        read(text, **options)


def test_a_name_wins_over_a_number_and_says_so(read):
    data = read("t,1,2\n0,5,7\n1,6,9\n", x="t", y=1)
    assert data.y.tolist() == [5, 6] and "name of column 2" in data.remarks[0]


@pytest.mark.parametrize(("no", "yes"), [("0", "1"), ("FALSE", "TRUE"), ("F", "T")])
def test_a_truth_table(read, no, yes):
    data = read("p,q,xor\n0,0,0\n0,1,1\n1,0,1\n1,1,0\n".replace("0", no).replace("1", yes))
    assert data.x.tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert (data.y.tolist(), len(data.classes)) == ([0, 1, 1, 0], 2)


@pytest.mark.parametrize(
    ("where", "y"),
    [
        ("area=total", [10, 20, 30]),
        ({"area": "Hill"}, [3, 6, 9]),
        (["area=Hill", "area=Coast", "year=2.0", "year=3"], [6, 14, 9, 21]),
    ],
)
def test_where(read, where, y):
    data = read(LONG, x="year", y="n", where=where)
    assert (data.y.tolist(), data.skipped) == (y, 0)
    assert f"--where keeps {len(y)} of 9 rows." in data.remarks


def test_a_column_in_where_is_no_candidate_and_other_rows_may_be_faulty(read):
    assert read(LONG + "Moor,4,lost\nHill,4,12\n", where="area=Hill").y.tolist() == [3, 6, 9, 12]


def test_a_long_table_suggests_where(read):
    remarks = read(LONG.replace("Total", "All"), x="year", y="n").remarks
    assert '--where "area=All"' in remarks[0]


def test_where_takes_a_whole_group_that_is_named_in_its_first_row(read):
    text = "region,year,v\nNorth,2000,1\n,2001,2\n,2002,3\nSouth,2000,4\n,2001,5\n,2002,6\n"
    assert read(text, where={"region": "South"}).y.tolist() == [4, 5, 6]


def test_where_takes_only_the_marked_rows_of_a_sparse_column(read):
    text = "flag,t,v\nodd,1,1\n,2,2\n,3,3\nodd,4,4\n,5,5\n,6,6\n"
    assert read(text, where={"flag": "odd"}).y.tolist() == [1, 4]
