"""The default fit of one input. tests/benchmarks/quality.py measures it on many more sets."""

import numpy as np
import pytest
from helpers import optional, real_table

import animate

LINE = np.linspace(0, 1, 20)


def explained(run):
    return 1 - run.final_loss / np.sum((run.y - run.y.mean()) ** 2)


def noisy(shape, size, noise, seed=0):
    random = np.random.default_rng(seed)
    x = random.uniform(0, 1, size)
    return x, shape(x) + random.normal(0, noise, size)


@pytest.mark.filterwarnings("ignore:The optimal value")
def test_noisy_curves_are_fitted_as_well_as_by_a_gaussian_process():
    optional("sklearn")
    from sklearn.gaussian_process import GaussianProcessRegressor, kernels

    kernel = kernels.ConstantKernel() * kernels.RBF(0.3) + kernels.WhiteKernel(0.1)
    ratios = []
    for shape in (lambda x: np.sin(6 * x), lambda x: 2 * x, lambda x: 4 * np.abs(x - 0.4)):
        for size in (15, 50, 150):
            x, y = noisy(shape, size, 0.15, seed=size)
            grid = np.linspace(x.min(), x.max(), 100)
            process = GaussianProcessRegressor(kernel, normalize_y=True).fit(x[:, None], y)
            fits = animate.train(x, y).predict(grid), process.predict(grid[:, None])
            ours, theirs = (np.mean((fit - shape(grid)) ** 2) for fit in fits)
            ratios.append(ours / theirs)
    assert np.exp(np.log(ratios).mean()) <= 1.2


def test_cars_get_a_rising_curve_with_no_bumps():
    run = animate.train(real_table("cars.csv"))
    assert (np.diff(run.fit[-1]) > 0).all()


def test_the_decay_is_told_and_can_be_turned_off():
    points = noisy(lambda x: x, 30, 0.2)
    chosen, off = animate.train(*points), animate.train(*points, l2=0)
    assert chosen.about.l2_auto and f"{chosen.about.l2:.2g}" in chosen.about.remarks[-1]
    assert (off.about.l2, off.about.l2_auto, off.about.remarks) == (0, False, ())
    with_decay, without = (np.mean((run.fit[-1] - run.grid) ** 2) for run in (chosen, off))
    assert with_decay < 0.5 * without


@pytest.mark.parametrize(
    ("name", "certified"),
    [("Thurber", 5642.708), ("Eckerle4", 0.00146359), ("Gauss1", 1315.822), ("Misra1a", 0.124551)],
)
@pytest.mark.parametrize("seed", range(2))
def test_nist_files(name, certified, seed):
    run = animate.train(real_table(f"{name}.dat"), seed=seed)
    assert run.final_loss <= 1.6 * certified
    order = run.x.argsort()
    between = np.interp(run.grid, run.x[order], run.y[order])
    assert np.abs(run.fit[-1] - between).max() < 0.1 * np.ptp(run.y)


@pytest.mark.parametrize(
    ("x", "y"),
    [(LINE, 0 * LINE + 5), (LINE, 0 * LINE), ([1, 2], [3, -1]), (1e9 + LINE, 1e-9 * (1 + LINE**2))],
)
def test_awkward_scales(x, y):
    assert animate.train(x, y).predict(x) == pytest.approx(y, abs=0.01 * (np.abs(y).max() or 1))


def test_twenty_cycles_get_more_units_and_a_word_on_why():
    years = np.arange(220.0)
    run = animate.train(years, np.sin(2 * np.pi * years / 11))
    assert explained(run) > 0.9
    assert f"Chose {run.about.hidden[0]} hidden units" in run.about.remarks[0]


@pytest.mark.parametrize("seed", range(3))
def test_the_dip_between_two_close_peaks_is_found(seed):
    x = np.linspace(0, 250, 250)
    peaks = 100 * np.exp(-(((x - 107) / 23) ** 2)) + 72 * np.exp(-(((x - 153) / 19) ** 2))
    y = 100 * np.exp(-x / 90) + peaks + np.random.default_rng(0).normal(0, 2.5, 250)
    assert animate.train(x, y, seed=seed).final_loss < 1.5 * 250 * 2.5**2


def test_a_ripple_gets_more_units_and_weather_does_not():
    random, days = np.random.default_rng(0), np.linspace(0, 1, 365)
    weather = np.convolve(random.normal(size=394), 0.8 ** np.arange(30), "valid")
    ripple = np.sin(90 * days) + random.normal(0, 0.3, 365)
    rough, rippled = (
        animate.train(days, np.sin(6 * days) + 0.25 * extra / extra.std(), iterations=1)
        for extra in (weather, ripple)
    )
    assert (rough.about.hidden, rippled.about.hidden) == ((20,), (45,))


def test_decades_are_learned_on_a_log_axis():
    dose = np.geomspace(1e-3, 1e3, 25)
    run = animate.train(dose, dose / (dose + 0.1))
    assert run.data.inputs[0].scale == "log" and explained(run) > 0.999


def test_one_far_point_does_not_flatten_the_rest():
    x = np.append(np.linspace(0, 6, 40), 1e4)
    run = animate.train(x, np.append(np.sin(x[:-1]), 0))
    assert explained(run) > 0.99
    assert np.interp(x, run.grid, run.fit[-1]) == pytest.approx(run.predict(x), abs=0.01)


def test_many_noisy_inputs_are_not_learned_by_heart():
    random = np.random.default_rng(0)
    x = random.normal(size=(700, 8))
    y = x[:, 0] + random.normal(size=700)
    run = animate.train(x[:200], y[:200])
    assert np.mean((run.predict(x[200:]) - y[200:]) ** 2) < 1.35  # the noise alone makes 1


def test_a_surface_is_learned():
    run = animate.train(function="sin(x1)*cos(x2)", noise=0.05)
    assert explained(run) > 0.95
