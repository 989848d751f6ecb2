"""Datasets, checks, scales and held-out rows, as `gather` and its callers use them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from animate import AnimateError
from animate.data.datasets import DATASETS
from animate.data.given import read_arrays
from animate.data.holdout import hold_out
from animate.data.options import DataOptions
from animate.data.source import gather

ROWS = np.arange(24.0)


def data_of(source=None, seed=1, **options):
    return gather(source, DataOptions(**options), np.random.RandomState(seed)).data


@pytest.mark.parametrize("name", DATASETS)
def test_a_datasets_classes_are_even_and_can_be_told_apart(name):
    data, fresh = data_of(dataset=name), data_of(dataset=name, seed=2, samples=600)
    nearest = np.linalg.norm(fresh.x[:, None] - data.x, axis=2).argmin(axis=1)
    assert np.mean(data.y[nearest] == fresh.y) > 0.96
    assert np.ptp(np.bincount(data.y.astype(int))) == 0 and len(fresh.y) == 600
    assert np.array_equal(data.x, data_of(dataset=name).x)


def test_the_shapes_and_their_noise():
    circles, xor = (data_of(dataset=name, noise=0) for name in ("circles", "xor"))
    assert np.allclose(np.hypot(*circles.x.T), np.where(circles.y, 0.5, 1))
    assert np.array_equal(xor.y, (xor.x[:, 0] > 0) ^ (xor.x[:, 1] > 0))
    assert np.std(data_of(dataset="xor", noise=0.3).x - xor.x) == pytest.approx(0.3, rel=0.1)


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        (None, {"range": 5}, "--range takes two numbers"),
        (None, {"range": (3, 1)}, "--range takes two numbers"),
        (None, {"where": 5}, "--where takes"),
        (None, {"x": []}, "--x takes"),
        (None, {"missing": "lots"}, "--missing takes"),
        (None, {"dataset": "moon"}, "Did you mean moons"),
        (None, {"dataset": "moons", "function": "x"}, "--function is for a formula"),
        (None, {"where": "a=1"}, "--where is for a table"),
        (None, {"task": "classify"}, "--dataset"),
        (None, {"xscale": "log"}, "--range above zero"),
        (5, {}, "two columns"),
        ((ROWS, ROWS), {"dataset": "xor"}, "--dataset is for made-up points"),
        ((ROWS, ROWS), {"xscale": "log"}, "'x' holds 0"),
        ((ROWS, ROWS * 1e200), {}, "'y' is of size"),
        ({"a": ROWS, "pet": ["cat"] * 24}, {}, "'pet' holds only one class"),
        ({"a": ROWS, "who": [f"p{n}" for n in ROWS]}, {}, "'who' is different in every row"),
        ({"a": ROWS, "k": ROWS // 2}, {"task": "classify"}, "'k' holds 12 classes"),
        ({"a": ROWS, "b": 0 * ROWS, "k": ROWS % 2}, {"y": "k"}, "'b' is constant"),
    ],
)
def test_refusals(source, options, cause):
    with pytest.raises(AnimateError, match=cause):
        data_of(source, **options)


def test_a_constant_input_among_many_is_only_told():
    assert "'x2'" in data_of((np.c_[ROWS, 0 * ROWS, ROWS**2], ROWS % 2)).remarks[-1]


@pytest.mark.parametrize(
    ("x", "scale"),
    [
        (np.geomspace(0.001, 1000, 19), "log"),
        (np.array([1, 2, 5, 10, 20, 50, 100, 200, 500]), "log"),
        (np.random.default_rng(0).lognormal(0, 2, 300), "log"),
        (np.geomspace(1, 30, 19), "linear"),
        (np.arange(1, 1001), "linear"),
        (np.random.default_rng(0).uniform(0, 1, 300), "linear"),
        (np.r_[np.linspace(0.1, 6, 80), 9999], "linear"),
        (np.r_[np.random.default_rng(0).uniform(1, 6, 80), 9999], "linear"),
        (np.r_[0, np.geomspace(0.001, 1000, 19)], "linear"),
    ],
)
def test_a_log_axis_is_chosen_where_x_spans_decades(x, scale):
    data = data_of((x, np.sin(x)))
    assert data.inputs[0].scale == scale and bool(data.remarks) == (scale == "log")
    assert data_of((x, np.sin(x)), xscale="linear").inputs[0].scale == "linear"


def test_a_formula_on_a_log_axis_is_sampled_evenly_along_it():
    data = data_of(function="log(x)", range=(0.01, 100), samples=400, xscale="log")
    assert data.inputs[0].scale == "log" and np.mean(data.x < 1) == pytest.approx(0.5, abs=0.1)


@given(
    sizes=st.lists(st.integers(1, 40), min_size=2, max_size=10),
    share=st.floats(0.01, 0.9),
    seed=st.integers(0, 99),
)
def test_each_class_gives_its_share_and_keeps_a_row(sizes, share, seed):
    labels = np.repeat(np.arange(len(sizes)), sizes)
    data = read_arrays(np.arange(len(labels)), labels, task="classify")
    count = max(1, round(share * len(labels)))
    if len(labels) - count < len(sizes):
        with pytest.raises(AnimateError, match="--holdout"):
            hold_out(data, share, seed)
        return
    split = hold_out(data, share, seed)
    held = np.bincount(split.holdout_y.astype(int), minlength=len(sizes))
    assert held.sum() == count and set(split.y) == set(labels)
    assert np.all(held >= np.array(sizes) * count // len(labels))
    assert sorted([*split.x[:, 0], *split.holdout_x[:, 0]]) == list(range(len(labels)))
    assert np.array_equal(labels[split.holdout_x[:, 0].astype(int)], split.holdout_y)
