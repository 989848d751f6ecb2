import datetime

import numpy as np
import pytest
from helpers import optional

import animate


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_columns_bring_their_names_dates_and_gaps(library):
    days = [datetime.date(1970, 1, n) for n in (2, 3, 4, 5)]
    table = optional(library).DataFrame({"day": days, "sales": [1.0, None, 3.0, 2.0]})
    run = animate.train(table["day"], table["sales"], iterations=1)
    assert (run.x.tolist(), run.y.tolist()) == ([1, 3, 4], [1, 3, 2])
    assert [run.settings[name] for name in ("xlabel", "ylabel", "dates", "skipped")] == [
        "day",
        "sales",
        True,
        1,
    ]


def test_lists_columns_and_keywords_agree():
    x, y = [3, 1, 2, 2], [1, 0, 5, 4]
    fit = animate.train(x, y, iterations=5).fit
    assert np.array_equal(fit, animate.train(np.c_[x], np.c_[y], iterations=5).fit)
    assert np.array_equal(fit, animate.train(x=x, y=y, iterations=5).fit)


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (([1, 2], [1]), "one y for each x"),
        ((np.ones((3, 2, 2)), [1, 2, 3]), "shape"),
        ((["a", "b"], [1, 2]), "numbers"),
        (([1, 2],), "two columns"),
    ],
)
def test_bad_columns(columns, cause):
    with pytest.raises(animate.AnimateError, match=cause):
        animate.train(*columns)
