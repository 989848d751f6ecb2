import datetime
import enum

import numpy as np
import pytest
from helpers import optional

import animate
from animate import AnimateError
from animate.data.given import read_arrays

Y = [1.5, 2.5, 4.0]
XOR = [[0, 0], [0, 1], [1, 0], [1, 1]]
TOKYO = datetime.timezone(datetime.timedelta(hours=9))


def test_lists_columns_and_keywords_agree():
    x, y = [3, 1, 2, 2], [1, 0, 5, 4]
    fit = animate.train(x, y, iterations=5).fit
    assert np.array_equal(fit, animate.train(np.c_[x], np.c_[y], iterations=5).fit)
    assert np.array_equal(fit, animate.train(x=x, y=y, iterations=5).fit)


@pytest.mark.parametrize(
    ("x", "name", "dates"),
    [
        ([1, None, 3], "x", False),
        (np.ma.masked_equal([1, -9999, 3], -9999), "x", False),
        (np.array([1, "NaT", 3], "datetime64[D]"), "x", True),
        (np.ma.array(np.array([1, 2, 3], "datetime64[D]"), mask=[0, 1, 0]), "x", True),
        ([datetime.date(1970, 1, 2), None, datetime.date(1970, 1, 4)], "x", True),
        (np.array([1, "NaT", 3], "timedelta64[h]").astype("timedelta64[ns]"), "x (h)", False),
        (np.array([1, "NaT", 3], "timedelta64[ms]"), "x (ms)", False),
        ([datetime.timedelta(seconds=1), None, datetime.timedelta(seconds=3)], "x (s)", False),
    ],
)
def test_gaps_dates_and_durations(x, name, dates):
    data = read_arrays(x, Y)
    assert (data.x[:, 0].tolist(), data.y.tolist(), data.skipped) == ([1, 3], [1.5, 4], 1)
    assert (data.inputs[0].name, data.inputs[0].dates) == (name, dates)


def test_a_masked_y_is_a_gap():
    assert read_arrays(Y, np.ma.masked_less([2.5, -9999, 3], 0)).y.tolist() == [2.5, 3]
    assert read_arrays(Y, np.ma.array(["a", "b", "c"], mask=[0, 1, 0])).classes == ("a", "c")


def test_pandas_own_types():
    pandas = optional("pandas")
    frame = pandas.DataFrame(
        {
            "month": pandas.period_range("1970-01", periods=3, freq="M"),
            "noon": pandas.date_range("1970-01-01 12:00", periods=3, tz=TOKYO),
            "wait": pandas.to_timedelta([90, None, 30], "s"),
            "count": pandas.array([4, None, 6], "Int64"),
        }
    )
    data = read_arrays(frame, pandas.Series([True, None, False], dtype="boolean", name="ok"))
    assert data.x.tolist() == [[0, 0.5, 90, 4], [59, 2.5, 30, 6]]
    assert [each.name for each in data.inputs] == ["month", "noon", "wait (s)", "count"]
    assert (data.output.name, data.classes, data.y.tolist()) == ("ok", (False, True), [1, 0])


def test_polars_keeps_its_time_zone():
    noons = [datetime.datetime(1970, 1, day, 12) for day in (1, 2, 3)]
    column = optional("polars").Series("t", noons).dt.replace_time_zone("Asia/Tokyo")
    assert read_arrays(column, Y).x[:, 0].tolist() == [0.5, 1.5, 2.5]


@pytest.mark.parametrize("library", ["pandas", "polars", None])
def test_a_frames_columns_are_chosen_by_name(library):
    frame = {
        "day": [datetime.date(1970, 1, n) for n in (2, 3, 4, 5, 6)],
        "sales": [1.0, None, 3.0, 2.0, 9.0],
        "shop": ["a", "a", "a", "a", "b"],
        "sky": ["wet", "dry", "dry", "wet", "dry"],
    }
    frame = optional(library).DataFrame(frame) if library else frame
    data = animate.train(frame, x=["day", "sales"], y="sky", where="shop=a", iterations=1).data
    assert (data.x.tolist(), data.skipped) == ([[1, 1], [3, 3], [4, 2]], 1)
    assert (data.classes, data.y.tolist(), data.inputs[0].dates) == (
        ("dry", "wet"),
        [1, 0, 1],
        True,
    )


Side = enum.Enum("Side", "LEFT RIGHT")


@pytest.mark.parametrize(
    "labels", [(0, 1), (-1, 1), (99, 100), (False, True), ("a", "b"), ("0", "1"), tuple(Side)]
)
def test_labels_come_back_as_they_were_given(labels):
    data = read_arrays(XOR, [labels[each] for each in (1, 0, 0, 1)])
    assert (data.classes, data.y.tolist()) == (labels, [1, 0, 0, 1])
    assert type(data.classes[0]) is type(labels[0])


@pytest.mark.parametrize(
    ("x", "y", "task", "classes", "remark"),
    [
        (XOR, [0, 1, 1, 0], None, (0, 1), "Task: classify"),
        (XOR, [0, 1, 1, 0], "regress", None, ""),
        (XOR, [3, 1, 4, 2], None, None, "Task: regress"),
        (XOR, [0.5, 1, 1, 0.5], None, None, "Task: regress"),
        (XOR, [0.5, 1, 1, 0.5], "classify", (0.5, 1), ""),
        (XOR, [True, False, False, True], "regress", None, ""),
        ([1, 2, 3, 4], [0, 0, 1, 1], None, None, "--task classify"),
        ([1, 2, 3, 4], [0, 0, 1, 1], "classify", (0, 1), ""),
        ([1, 2, 3, 4], ["1.5", "2", "7", "9"], None, None, ""),
    ],
)
def test_the_task(x, y, task, classes, remark):
    data = read_arrays(x, y, task=task)
    assert data.classes == classes
    assert remark in data.remarks[0] if remark else not data.remarks


def test_one_hot_rows_and_fixed_classes():
    one_hot = np.eye(3)[[2, 0, 0, 2]]
    data = read_arrays(XOR, one_hot)
    assert (data.classes, data.y.tolist()) == ((0, 1, 2), [2, 0, 0, 2])
    assert read_arrays(XOR, one_hot, classes="abc").y.tolist() == [2, 0, 0, 2]
    data = read_arrays(XOR, list("baab"), classes=np.array(["c", "b", "a"]))
    assert (data.classes, data.y.tolist()) == (("c", "b", "a"), [1, 2, 2, 1])


def test_validation_shares_classes_and_units():
    minutes, seconds = np.array([1, 2], "timedelta64[m]"), np.array([30, "NaT"], "timedelta64[s]")
    data = read_arrays(minutes, ["b", "c"], validation=(seconds, ["a", "b"]))
    assert (data.x.tolist(), data.holdout_x.tolist(), data.skipped) == ([[60], [120]], [[30]], 1)
    assert (data.y.tolist(), data.holdout_y.tolist()) == ([1, 2], [0])


def test_the_users_array_is_copied():
    x, y = np.array(Y), np.array(Y)
    data = read_arrays(x, y)
    assert not np.shares_memory(data.x, x) and not np.shares_memory(data.y, y)


@pytest.mark.parametrize(
    ("x", "y", "keywords", "cause"),
    [
        ([1, 2], [1], {}, "one y for each x"),
        (np.ones((3, 2, 2)), Y, {}, "shape"),
        (5, 3, {}, "of type int"),
        ([[1, 2], [3]], [1, 2], {}, "not an array"),
        (["a", "b"], [1, 2], {}, "'x' must hold numbers"),
        (np.array([1j, 2, 3]), Y, {}, "'x' must hold numbers"),
        (Y, np.ones((3, 2)), {}, "not one-hot"),
        (Y, np.array([1, 2, 3], "datetime64[D]"), {}, "Swap"),
        (Y, list("aab"), {"task": "regress"}, "no numbers to predict"),
        (Y, list("aab"), {"classes": "ac"}, "'b', which is none of the classes"),
        (Y, Y, {"validation": 0.2}, "a pair"),
        (Y, Y, {"validation": (XOR, [1, 2, 3, 4])}, "2 inputs"),
    ],
)
def test_bad_arrays(x, y, keywords, cause):
    with pytest.raises(AnimateError, match=cause):
        read_arrays(x, y, **keywords)


def test_a_structured_array_gives_its_fields():
    x = np.array([(1, 5), (2, 7)], [("age", int), ("mass", float)])
    data = read_arrays(x, [0.5, 0.7])
    assert ([each.name for each in data.inputs], data.x.tolist()) == (
        ["age", "mass"],
        [[1, 5], [2, 7]],
    )


def test_dates_that_are_still_text_are_dates():
    data = read_arrays(["1970-01-02", None, "1970-01-03 12:00"], [1, 2, 3])
    assert (data.x[:, 0].tolist(), data.inputs[0].dates, data.skipped) == ([1, 2.5], True, 1)
