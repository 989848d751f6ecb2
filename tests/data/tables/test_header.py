"""Where the values start, and what the columns are called."""

import pytest

from animate import AnimateError

BODY = "1.5,2\n2.5,4\n4,7\n5,9\n"


def names(data):
    return [each.name for each in (*data.inputs, data.output)]


@pytest.mark.parametrize(
    ("heading", "expected"),
    [
        ("", ["x", "y"]),
        ("time,height\ns,m\n", ["time (s)", "height (m)"]),
        ("time,height\n[ms],\n", ["time (ms)", "height"]),
        ("Air,Lake\ntemp,temp\n°C,°C\n", ["Air temp (°C)", "Lake temp (°C)"]),
        ("Oslo,Oslo\nday,rain\n", ["day", "rain"]),
        ("Author,Kim\nt,v\n", ["t", "v"]),
        ("Author,Kim\nyear,count\n", ["year", "count"]),
        ("Rate,100\nGain,2\nt,v\n", ["t", "v"]),
        ("Braking tests, 1920s\nt,v\n", ["t", "v"]),
        ("Exported:,today\n\n", ["x", "y"]),
        ("rate,channels\n100,2\n\nt,v\n", ["t", "v"]),
        ("100,2\nt,v\n", ["t", "v"]),
        ("t,v\n# 0.5,1\n", ["t", "v"]),
    ],
)
def test_headings(read, heading, expected):
    data = read(heading + BODY)
    assert (names(data), data.y.tolist()) == (expected, [2, 4, 7, 9])


def test_a_report_with_y_first(read):
    text = (
        "Study of a spring\nData:   1 Response (y)\n        3 Observations\n\n"
        "       Start   Value\n  b1 =  500   2.3E+02\n  b2 =  0.1   5.5E-04\n\nDegrees:   1\n\n"
        "Data:   y       x\n   10.0E0   77.6E0\n   14.5E0  114.9E0\n   17.9E0  141.1E0\n"
    )
    assert read(text).y.tolist() == [10, 14.5, 17.9]


def test_an_instruments_settings_are_neither_rows_nor_names(read):
    settings = (
        "Logger\t\nChannels\t2\t\nSamples\t4\t4\nUnit\tN\tmm\nStep\t0.1\t0.1\n***End***\t\t\n"
    )
    rows = "".join(f"\t{n / 2}\t{n * n}\n" for n in range(4))
    data = read(f"{settings}X\tLoad\tSag\tComment\n{rows}", x="Load", y="Sag")
    assert (names(data), data.y.tolist()) == (["Load", "Sag"], [0, 1, 4, 9])
    assert "start on line 8" in data.remarks[0]


STACKED = "Farm\n\nCrop,Seed,Cost/yield,Ratio\nYear,Price,Ratio,Change\n1,5,20,7\n2,6,21,3\n"
GROUPED = ",2020,,2021,\nWeek,In,Out,In,Out\n1,5,6,7,8\n2,6,7,8,10\n"


def test_a_name_is_its_stacked_words(read):
    data = read(STACKED, x="Year", y="cost/yield ratio")
    assert (names(data), data.y.tolist()) == (["Crop Year", "Cost/yield Ratio"], [20, 21])
    assert read(GROUPED, x="Week", y="2021 Out").y.tolist() == [8, 10]


def test_a_part_of_two_names_is_refused(read):
    with pytest.raises(AnimateError, match="3 Cost/yield Ratio and 4 Ratio Change"):
        read(STACKED, x="Year", y="Ratio")


def test_a_name_that_stands_over_its_flags_too_means_the_values(read):
    text = "保存した時刻：2023/10/20\n\n,大阪,大阪\n年月日,気温(℃),気温(℃)\n,,品質情報\n"
    data = read(text + "2021/10/20,16.1,8\n2021/10/21,15.4,8\n", "cp932", x="年月日", y="気温(℃)")
    assert (data.output.name, data.y.tolist()) == ("気温(℃)", [16.1, 15.4])


def test_fewer_names_than_fields_do_not_shift(read):
    text = "Date,Mean,Days\n1958-03,315.71,-1,-9.99\n1958-04,317.45,-1,-9.99\n"
    assert read(text, x="Date", y="Mean").y.tolist() == [315.71, 317.45]


@pytest.mark.parametrize(
    ("comments", "expected"),
    [
        ("# these may be wrong\n", ["column 3", "column 4"]),
        ("# from lake.txt as sent\n", ["column 3", "column 4"]),
        ("# these may be wrong\n#\n#         exact    lake\n#          year   depth\n", None),
        ("# yr  mo  exact year  lake depth\n", None),
    ],
)
def test_prose_is_no_header(read, comments, expected):
    rows = " 2020  1  2020.04   3.48\n 2020  2  2020.12   3.84\n"
    assert names(read(comments + rows, x=3, y=4)) == (expected or ["exact year", "lake depth"])


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("0,1\n10.5,6\n12.5,9\n13.5,8\n", {}),
        ("0,1\n0.0,6\n0.5,9\n1.0,8\n", {}),
        (",0,1\n0,.5,6\n1,.2,9\n2,.9,8\n", {}),
        ("2015,2016\n5,6\n7,9\n8,8\n", {}),
        ("Place,1990,2000,2010\na,5,6,8\nb,7,9,3\nc,1,8,9\n", {"x": 1990, "y": 2000}),
        ("leaf,400,410,420\na,5,6,8\nb,7,9,3\nc,1,8,9\n", {"x": 400, "y": 410}),
        ("Place,1/22/20,1/23/20\na,5,6\nb,7,9\nc,1,8\n", {"x": "1/22/20", "y": "1/23/20"}),
        ("t,1,2\ns,V,V\n0,6,0\n1,9,0\n2,8,0\n", {"x": "t", "y": 1}),
    ],
)
def test_numbers_may_be_names(read, text, options):
    assert read(text, **options).y.tolist() == [6, 9, 8]


@pytest.mark.parametrize(
    "text",
    ["0,1\n0.1,1.1\n0.2,1.22\n0.3,1.35\n", "0,1\n1,2\n2,4\n3,8\n", "a,b\n0,1\n9,9\n7,8\n8,8\n"],
)
def test_a_first_point_is_not_taken_for_names(read, text):
    assert len(read(text).y) == 4


def test_one_name_over_two_whole_numbers_is_settled_by_the_decimal_mark(read):
    text = "depth\n1,5\n2,25\n3,5\n"
    assert read(text, decimal="comma").y.tolist() == [1.5, 2.25, 3.5]
    assert read(text, decimal="point").y.tolist() == [5, 25, 5]


def test_declarations_above_the_values_are_no_names(read):
    text = "@attribute kind {p,q}\n@data\n5.1,3.5,p\n4.9,3.0,p\n6.2,2.2,q\n"
    assert names(read(text, y=3)) == ["column 1", "column 2", "column 3"]


@pytest.mark.parametrize(
    "heading",
    [
        "Title,Prices\nUnit,%\nNext release,14 February 2024\nNotes,\n",
        "UNITS,nm\nSTEP,10\nPOINTS,4\n",
        "KIND,spectrum\nXUNITS,nm\nYUNITS,abs\nVALUES\n",
    ],
)
def test_the_last_of_a_list_of_settings_is_no_header(read, heading):
    data = read(heading + "400,0.5\n410,0.7\n420,0.6\n430,0.2\n")
    assert (names(data), data.y.tolist()) == (["x", "y"], [0.5, 0.7, 0.6, 0.2])


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("@TYPE xy\n0 6\n1 9\n2 8\n", {}, ["x", "y"]),
        ("   t  v\n7  1  6\n12 2  9\n30 4  8\n", {}, ["t", "v"]),
        ('"t" "v"\n"2" 0.5 6\n"5" 1.5 9\n"8" 2.5 8\n', {}, ["t", "v"]),
        ("t v sun\n1 6 ---\n2 9 ---\n4 8 ---\n", {"x": "t", "y": "v"}, ["t", "v"]),
        ("log,7,a,b,c\nt,v\nTS,Avg\n1,6\n2,9\n4,8\n", {}, ["t TS", "v Avg"]),
        (",v\n,mean\nt,\n1,6\n2,9\n4,8\n", {}, ["t", "v mean"]),
        (
            "Price,Low,High\nTicker,AB,AB\nDay,,\n1,6,7\n2,9,9\n4,8,9\n",
            {"x": "Day", "y": "Low"},
            ["Day", "Low AB"],
        ),
        (",0\n0,6\n1,9\n2,8\n", {}, ["column 1", "0"]),
        ("0\n6.0\n9.0\n8.0\n", {}, ["row", "0"]),
        (
            "Land,2001,2002,2003\na,5,6,7\nb,7,9,3\nc,1,8,9\n",
            {"x": 2001, "y": 2002},
            ["2001", "2002"],
        ),
    ],
)
def test_headings_that_programs_write(read, text, options, expected):
    data = read(text, **options)
    assert (names(data), data.y.tolist(), data.skipped) == (expected, [6, 9, 8], 0)


def test_a_first_point_that_may_be_pandas_names_is_told(read):
    assert "Line 1 is read as a point" in read("0,1\n1,2\n2,4\n3,8\n").remarks[0]


@pytest.mark.parametrize(
    "text", ["0\n0.5\n0.8\n0.3\n", "1900,2100\n2000,2500\n2100,2600\n2200,3000\n"]
)
def test_a_first_value_that_fits_the_others_is_a_point(read, text):
    assert len(read(text).y) == 4
