import numpy as np
import pytest
from seen import Seen, footage, lines, number

import animate


@pytest.mark.parametrize("step", [0, 3, 1000])
def test_the_curve_the_points_and_the_counter_are_the_runs(classic, step):
    seen = Seen(classic, "fit", step)
    x, y = seen.values(seen.one("fit").points, "fit").T
    assert y == pytest.approx(classic.predict(x, step), abs=1e-6)
    assert (x[0], x[-1]) == pytest.approx((0, 6), abs=1e-6)
    assert seen.values(seen.one("points").points, "fit") == pytest.approx(
        np.c_[classic.x, classic.y]
    )
    x, y = seen.values(seen.one("truth").points, "fit").T
    assert y == pytest.approx(np.sin(x), abs=1e-6)
    error = classic.predict(classic.x, step) - classic.y
    assert number(seen.counter["iteration"]) == step
    assert number(seen.counter["loss"]) == pytest.approx(error @ error, rel=1e-3)
    assert seen.one("tag", "network").y == pytest.approx(seen.one("fit").points[-1, 1], abs=6)


def test_the_view_opens_on_the_untrained_curve_narrows_and_then_stands(classic):
    heights = []
    for step in classic.shown[:24].tolist():
        seen = Seen(classic, "fit", step)
        area, levels = seen.plots["fit"].area, seen.one("fit").points[:, 1]
        assert step > 5 or area.top <= levels.min() < levels.max() <= area.bottom
        heights.append(np.ptp(seen.y(np.reshape(area, (2, 2)), "fit")))
    assert heights[0] > 4 and (np.diff(heights) < 1e-6).all()
    assert heights[-8:] == pytest.approx([heights[-1]] * 8) and heights[-1] < 2.6


def test_earlier_fits_are_earlier_and_explained(classic):
    seen = Seen(classic, "fit", 500)
    earlier = seen.one("earlier fits")
    assert earlier.key and max(earlier.key) < 500 and "earlier fits" in seen.texts
    for step, line in zip(earlier.key, lines(earlier)):
        assert seen.y(line, "fit") == pytest.approx(classic.predict(classic.grid, step))


def test_held_out_points_are_apart_and_each_name_has_its_marks_look(held):
    seen = Seen(held, "fit")
    assert seen.values(seen.one("points").points, "fit") == pytest.approx(np.c_[held.x, held.y])
    hollow = seen.one("held-out points")
    assert seen.values(hollow.points, "fit") == pytest.approx(np.c_[held.holdout_x, held.holdout_y])
    assert hollow.fill == seen.theme.background
    inks = set()
    for name, role in {
        "data": "points",
        "held out": "held-out points",
        "true curve": "truth",
    }.items():
        sample, mark = seen.one("legend sample", name), seen.one(role)
        assert (sample.stroke, sample.fill) == (mark.stroke, mark.fill)
        inks.add(mark.stroke or mark.fill)
    assert len(inks) == 3
    error = held.predict(held.holdout_x) - held.holdout_y
    scaled = error @ error * len(held.x) / len(error)
    assert number(seen.counter["held-out loss"]) == pytest.approx(scaled, rel=1e-3)


def test_a_run_that_blows_up_shows_its_swings():
    run = animate.train(hidden=0, compare="learning-rate=0.001,0.03")["0.03"]
    seen = Seen(run, "fit")
    assert run.diverged and seen.footage.title == "Training diverges"
    earlier = seen.one("earlier fits")
    means = [seen.y(line, "fit").mean() for line in lines(earlier)]
    assert len(means) > 1 and (np.diff(np.sign(means)) != 0).all()
    assert all(f"step {step}" in seen.texts for step in earlier.key)


def test_x_over_decades_is_on_a_log_axis():
    x = np.geomspace(1e-3, 1e3, 40)
    run = animate.train(x, x / (1 + x), iterations=50)
    seen = Seen(run, "fit")
    assert np.diff(seen.one("points").points[:, 0]).std() < 1e-6
    x, y = seen.values(seen.one("fit").points, "fit").T
    assert y == pytest.approx(run.predict(x), abs=1e-6)


def test_a_models_own_band_and_a_truth_past_its_data():
    recorder = animate.Recorder(
        [0, 1],
        [0, 1],
        lambda x: x,
        truth=(np.linspace(0, 9), np.linspace(0, 9) ** 2),
        band=lambda x: (x - 1, x + 2),
    )
    seen = Seen(recorder.run, "fit")
    area, truth = seen.plots["fit"].area, seen.one("truth").points
    assert seen.values(truth, "fit")[-1] == pytest.approx((9, 81)) and truth[:, 1].min() >= area.top
    x, y = seen.values(seen.one("band").points, "fit").T
    assert set((y - x).round(6)) == {-1, 2}


@pytest.mark.parametrize("step", [0, 200])
def test_a_line_shows_its_errors_and_its_equation_in_the_datas_units(step):
    years = np.arange(1970.0, 2021)
    run = animate.train(years, 0.3 * (years - 1990) + np.sin(years), hidden=0)
    seen = Seen(run, "fit", step, xlabel="year", ylabel="level")
    name, _, slope, _, variable, sign, intercept = seen.one("equation").text.split()
    assert (name, variable) == ("level", "year")
    written = number(slope) * years + number(sign + intercept)
    assert written == pytest.approx(run.predict(years, step), abs=0.1)
    ends = seen.y(lines(seen.one("errors")), "fit")
    assert ends == pytest.approx(np.c_[run.y, run.predict(years, step)])


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ({}, "A neural network learns a curve"),
        ({"hidden": 0}, "A straight line is fitted to the data"),
        ({"learning_rate": 1e-9}, "The curve comes no nearer to the data"),
    ],
)
def test_the_title_is_true(options, title):
    assert footage(animate.train(iterations=50, **options), "fit").title == title
