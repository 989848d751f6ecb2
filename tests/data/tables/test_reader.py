"""Columns of numbers, dates, times and labels."""

import numpy as np
import pytest

from animate import AnimateError


def as_x(cells, name="a"):
    return f"{name}\tb\n" + "".join(f"{cell}\t{n * n}\n" for n, cell in enumerate(cells, 3))


def as_y(cells):
    return "a\tb\n" + "".join(f"{n}\t{cell}\n" for n, cell in enumerate(cells, 3))


@pytest.mark.parametrize(
    ("cells", "numbers", "name"),
    [
        (["1 234,5", "(5)", "▲2"], [1234.5, -5, -2], "b"),
        (["10²", "10³", "10⁻¹"], [100, 1000, 0.1], "b"),
        (["1.5×10³", "2x10^-2", "3D2"], [1500, 0.02, 300], "b"),
        (["2 kg", "0", "4.5kg"], [2, 0, 4.5], "b (kg)"),
        (["5 m²", "6 m²"], [5, 6], "b (m²)"),
        (["2,5 °C", "-3 °C"], [2.5, -3], "b (°C)"),
        (["2 days", "1 day", "3 days"], [2, 1, 3], "b (days)"),
        (["12%", "7.5 %"], [12, 7.5], "b (%)"),
        (["$5", "$1,200.50"], [5, 1200.5], "b ($)"),
        (["-900", "-999", "600", "7"], [-900, -999, 600, 7], "b"),
        (["99", "199", "149", "999"], [99, 199, 149, 999], "b"),
        (["00:04:10", "00:13:21", "01:13:31"], [250, 801, 4411], "b (s)"),
        (["4:10", "1:45:02"], [250, 6302], "b (s)"),
        (["0:59.5", "1:00.5"], [59.5, 60.5], "b (s)"),
        (["1 days 12:00:00", "0 days 06:00:00"], [36, 6], "b (h)"),
        (["4:30", "5:15"], [4.5, 5.25], "b"),
    ],
)
def test_numbers(read, cells, numbers, name):
    data = read(as_y(cells))
    assert (data.y.tolist(), data.output.name) == (numbers, name)


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["10", "20", "40-"], "'40-' is not a number"),
        (["10", "20", "40+"], r"'40\+' is not a number"),
        (["<10", "20", "30"], "'<10' is not a number"),
        (["2019¹", "2020", "2021"], "'2019¹' is not a number"),
        (["2019", "2020", "2021p"], "'2021p' is not a number"),
        (["5½", "6", "7"], "'5½' is not a number"),
        (["9", "10²", "11"], "power of ten, or 10 with a footnote"),
        (["2 kg", "400 g", "3 kg"], "is in g, and others are in kg"),
        (["5%", "0.07", "8%"], "share of 1 or of 100"),
        (["998", "1.002"], r"1.002 \(--decimal point\) or 1002 \(--decimal comma\)"),
        (["1,234", "2,345"], r"1234 \(--decimal point\) or 1.234 \(--decimal comma\)"),
        (["01/02/2024", "01/03/2024"], r"2024-02-01 \(--dates day-first\) or 2024-01-02"),
        (
            ["24/03/01", "24/03/02"],
            r"2001-03-24 \(--dates day-first\) or 2024-03-01 \(--dates year",
        ),
        (["2024-02-28", "2024-02-30"], "'2024-02-30' is not a date"),
    ],
)
def test_doubtful_cells_are_named(read, cells, cause):
    with pytest.raises(AnimateError, match=cause):
        read(as_x(cells))


def test_one_decimal_mark_serves_the_whole_table(read):
    assert read("a\tb\n1,5\t998\n2,5\t1.002\n").y.tolist() == [998, 1002]
    assert read(as_y(["998", "1.002"]), decimal="point").y.tolist() == [998, 1.002]


@pytest.mark.parametrize("code", ["-999", "-999.0", "-99.99", "-9999", "9999", "999.9", "-32768"])
def test_gap_codes_are_skipped_and_told(read, code):
    text = as_y(["20.5", code, "22", "18.5", "21"])
    data = read(text)
    assert (data.y.tolist(), data.skipped) == ([20.5, 22, 18.5, 21], 1)
    assert "--missing none" in data.remarks[0]
    assert read(text, missing="none").y[1] == float(code)


def test_a_named_gap_code(read):
    assert read(as_y(["2.5", "-1", "3", "0"]), missing="-1,0").y.tolist() == [2.5, 3]


def test_one_far_x_is_a_point(read):
    assert read(as_x(["0", "1", "2", "3", "9999"])).x.max() == 9999


@pytest.mark.parametrize(
    "date",
    [
        "2024-01-{}",
        "2024/1/{}",
        "{}/01/2024",
        "1/{}/2024",
        "1/{}/24",
        "{}.1.2024",
        "2024年1月{}日",
        "2024/1/{}(金)",
        "{} Jan 2024",
        "{}-Jan-24",
        "Thu, January {}th, 2024",
        "202401{}",
    ],
)
def test_dates(read, date):
    data = read(as_x([date.format(11), "NA", date.format(13)], "date"))
    assert data.inputs[0].dates and data.x[:, 0].tolist() == [19733, 19735]


@pytest.mark.parametrize(
    ("cells", "first", "last"),
    [
        (["1958-03", "1958-04"], "1958-03-01", "1958-04-01"),
        (["2024 Q1", "2024 Q3"], "2024-01-01", "2024-07-01"),
        (["Jan-24", "Feb-24"], "2024-01-01", "2024-02-01"),
        (["15-Jan-70", "15-Jan-84"], "1970-01-15", "1984-01-15"),
        (["15-Jan-55", "15-Jan-75", "15-Jan-05"], "1955-01-15", "2005-01-15"),
        (["99-12-31", "00-01-01"], "1999-12-31", "2000-01-01"),
        ([f"{n}/0{m}/24" for m in (1, 2) for n in (13, 20, 27)], "2024-01-13", "2024-02-27"),
        (["45304", "45368.5"], "2024-01-13", "2024-03-17T12"),
        (["1704067200", "1704153600"], "2024-01-01", "2024-01-02"),
        (["1/13/2024 11:00 PM", "1/14/2024 12:30 AM"], "2024-01-13T23", "2024-01-14T00:30"),
        (["2024-05-01T12:00+09:00", "2024-05-01T13:00+09:00"], "2024-05-01T12", "2024-05-01T13"),
        (["2024/3/10 1:00 -0500", "2024/3/10 3:00 -0400"], "2024-03-10T01", "2024-03-10T02"),
        (["22:00", "23:00", "00:00", "02:00"], "1970-01-01T22", "1970-01-02T02"),
        (["1:00 AM", "11:30 PM"], "1970-01-02T01", "1970-01-01T23:30"),
        (["09:00", "17:00", "09:00", "12:00"], "1970-01-01T09", "1970-01-01T12"),
    ],
)
def test_moments(read, cells, first, last):
    data = read(as_x(cells, "Date"))
    seconds = np.array([first, last], "datetime64[s]").astype(float)
    assert data.inputs[0].dates and data.x[[0, -1], 0] * 86400 == pytest.approx(seconds, abs=0.01)


def test_an_order_can_be_named(read):
    assert read(as_x(["24/01/11", "24/01/13"]), dates="year-first").x[0, 0] == 19733


@pytest.mark.parametrize("name", ["salary", "update count", "Date (MJD)", "pay per day"])
def test_other_numbers_near_45000_are_no_dates(read, name):
    assert read(as_x(["45304", "45368"], name)).x[0, 0] == 45304


@pytest.mark.parametrize(
    ("cells", "classes", "y"),
    [
        (["Cat", "dog", "cat ", "Cat", "DOG.", "dog", ""], ("Cat", "dog"), [0, 1, 0, 0, 1, 1]),
        (["TRUE", "1", "0", "false", "1.0"], (False, True), [1, 1, 0, 0, 1]),
        (["1", "0", "1", "0", "True"], (False, True), [1, 0, 1, 0, 1]),
        (["yes", "no", "Y", "yes", "no"], ("no", "yes"), [1, 0, 1, 1, 0]),
        (["F", "F", "M", "f"], ("F", "M"), [0, 0, 1, 0]),
        (["AA", "Aa", "aa", "AA"], ("AA", "Aa", "aa"), [0, 1, 2, 0]),
        (["none", "mild", "none", "NA"], ("mild", "none"), [1, 0, 1]),
        (["+", "-", "+", "-"], ("+", "-"), [0, 1, 0, 1]),
        (["1st", "2nd", "2nd", "1st"], ("1st", "2nd"), [0, 1, 1, 0]),
        (["café", "cafe\u0301", "ｔｅａ", "tea", "tea"], ("café", "tea"), [0, 0, 1, 1, 1]),
    ],
)
def test_labels(read, cells, classes, y):
    data = read(as_y(cells))
    assert (data.classes, data.y.tolist()) == (classes, y)


def test_numbers_with_a_word_among_them_are_classes_on_request(read):
    text = as_y(["1", "2", "3+", "1", "2", "1"])
    with pytest.raises(AnimateError, match="--task classify"):
        read(text)
    assert read(text, task="classify").classes == ("1", "2", "3+")


@pytest.mark.parametrize("season", ["{}-{:02}", "{}/{:02}", "{}–20{:02}"])
def test_a_year_that_runs_into_the_next_is_no_month(read, season):
    data = read("t,v\n" + "".join(f"{season.format(2000 + n, n + 1)},{n}\n" for n in (7, 8, 9)))
    assert (data.x[:, 0].tolist(), data.inputs[0].dates) == ([2007, 2008, 2009], False)


@pytest.mark.parametrize("month", ["1970M{:02}", "1970.{:02}"])
def test_months_as_statistics_offices_write_them(read, month):
    data = read("month,v\n" + "".join(f"{month.format(n)},{n}\n" for n in (1, 2, 3, 10)))
    assert (data.x[:, 0].tolist(), data.inputs[0].dates) == ([0, 31, 59, 273], True)


@pytest.mark.parametrize("labels", [("×", "○"), ("known", "unknown")])
def test_a_label_that_would_be_a_gap_among_numbers_is_a_class(read, labels):
    data = read("t,k\n" + "".join(f"{n},{labels[n % 2]}\n" for n in range(6)))
    assert (data.classes, data.skipped) == (labels, 0)
