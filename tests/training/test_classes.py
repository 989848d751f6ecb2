"""The default training of classifiers. tests/benchmarks/quality.py has every target and seed."""

import numpy as np
import pytest
from helpers import optional, real_table

import animate
from animate.data.datasets import draw
from animate.model.activations import ACTIVATIONS
from animate.training.optimizers import OPTIMIZERS

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]


def right(run, x, y):
    return np.mean(run.predict(x).argmax(axis=1) == y)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("name", "target"), [("moons", 0.97), ("circles", 0.97), ("xor", 0.97), ("spiral", 0.93)]
)
def test_datasets_on_fresh_points(name, target, seed):
    fresh = draw(name, 2_000, None, np.random.RandomState(100))
    assert right(animate.train(dataset=name, seed=seed), fresh.x, fresh.y) >= target


def test_ripleys_test_error():
    run = animate.train(real_table("synth.tr"), x="xs,ys", y="yc")
    test = np.loadtxt(real_table("synth.te"), skiprows=1)
    assert right(run, test[:, :2], test[:, 2]) >= 0.89


def test_penguins():
    run = animate.train(real_table("penguins.csv"), x="bill_length_mm,bill_depth_mm", y="species")
    assert run.accuracy[-1] >= 0.95


@pytest.mark.parametrize(("classes", "mislabelled"), [(2, 0), (5, 0.5)])
def test_many_inputs_are_within_four_points_of_an_svc(classes, mislabelled):
    optional("sklearn")
    from sklearn import datasets, preprocessing, svm

    x, y = datasets.make_classification(
        2_200, 8, n_informative=5, n_classes=classes, flip_y=mislabelled, random_state=0
    )
    x = preprocessing.scale(x)
    theirs = svm.SVC().fit(x[:200], y[:200]).score(x[200:], y[200:])
    assert right(animate.train(x[:200], y[:200]), x[200:], y[200:]) >= theirs - 0.04


@pytest.mark.parametrize("kind", ["shells", "sphere", "few rows"])
def test_round_and_wide_tables_are_within_four_points_of_an_svc(kind):
    optional("sklearn")
    from sklearn import datasets, preprocessing, svm

    if kind == "shells":
        rows = 300
        x, y = datasets.make_gaussian_quantiles(n_samples=2_000, n_features=6, random_state=0)
    elif kind == "sphere":
        rows = 400
        x, y = datasets.make_hastie_10_2(2_000, random_state=0)
        y = 1 * (y > 0)
    else:
        rows = 60
        x, y = datasets.make_classification(
            2_000, 50, n_informative=5, n_redundant=10, random_state=1
        )
    x = preprocessing.scale(x)
    theirs = svm.SVC().fit(x[:rows], y[:rows]).score(x[rows:], y[rows:])
    assert right(animate.train(x[:rows], y[:rows]), x[rows:], y[rows:]) >= theirs - 0.04


@pytest.mark.parametrize(
    ("inputs", "that_matter", "options", "tethered"),
    [
        (6, 6, {}, True),
        (3, 3, {"holdout": 0.2}, True),
        (2, 2, {}, False),
        (6, 2, {}, False),
        (6, 6, {"l2": 0}, False),
        (6, 6, {"hidden": 7}, False),
    ],
)
def test_only_default_units_around_a_round_class_are_tethered(
    inputs, that_matter, options, tethered
):
    x = np.random.default_rng(0).normal(size=(300, inputs))
    distance = np.linalg.norm(x[:, :that_matter], axis=1)
    run = animate.train(x, distance > np.median(distance), iterations=10, **options)
    assert any("towards the start" in remark for remark in run.about.remarks) == tethered


@pytest.mark.parametrize(
    "options",
    [
        *({"activation": name} for name in ACTIVATIONS if name != "linear"),
        *({"optimizer": name, "hidden": "8,8"} for name in OPTIMIZERS),
        {"hidden": "6,6,6,6"},
        {"hidden": 3},
        {"batch": 8},
    ],
    ids=str,
)
def test_other_networks_learn_a_ring(options):
    run = animate.train(dataset="circles", samples=80, iterations=1_500, **options)
    assert run.accuracy[-1] >= 0.95


@pytest.mark.parametrize("hidden", [None, 2, 4])
@pytest.mark.parametrize("column", [[0, 1, 1, 0], [0, 0, 0, 1]])
def test_a_truth_table(column, hidden):
    run = animate.train(CORNERS, column, hidden=hidden)
    assert run.predict(CORNERS)[:, 1] == pytest.approx(column, abs=0.25)


def test_an_inputs_unit_changes_nothing():
    points = draw("moons", 80, None, np.random.RandomState(0))
    plain, scaled = (
        animate.train(points.x * (factor, 1), points.y, task="classify", iterations=300)
        for factor in (1, 1e6)
    )
    assert scaled.fit == pytest.approx(plain.fit, abs=1e-6)
    assert np.array_equal(scaled.shown, plain.shown)


def test_each_class_is_held_out_alike_and_scored():
    run = animate.train(dataset="blobs", holdout=0.2, iterations=300, pace="change")
    assert np.bincount(run.holdout_y.astype(int)).tolist() == [10, 10, 10]
    assert run.state().holdout_accuracy == right(run, run.holdout_x, run.holdout_y) > 0.9
