import pickle

import numpy as np
import pytest
from helpers import optional

import animate
from animate.model.activations import FUNCTIONS

YEARS = np.linspace(1970, 2020, 30)
DAYS = np.arange("2024-01-01", "2024-01-31", dtype="M8[D]")


def by_hand(run, x, iteration=None):
    *hidden, (weights, biases) = run.layers(iteration)
    for each, bias in hidden:
        x = FUNCTIONS[run.about.activation].value(x @ each + bias)
    return x @ weights + biases


@pytest.mark.parametrize("hidden", [0, 5, (4, 3)])
@pytest.mark.parametrize("iteration", [0, 20, None])
def test_predict_and_layers_are_in_the_datas_own_units(hidden, iteration):
    run = animate.train(YEARS, 300 + (YEARS - 1970) ** 1.2, hidden=hidden, iterations=40, every=20)
    predicted = run.predict(YEARS, iteration)
    assert predicted == pytest.approx(by_hand(run, YEARS[:, None], iteration)[:, 0])
    assert np.sum((predicted - run.y) ** 2) == pytest.approx(run.state(iteration).loss)


def test_a_classifier_predicts_each_classs_probability():
    x = np.random.default_rng(0).normal(50, 9, (30, 3))
    labels = np.array(["tern", "auk", "gull"])[x.argmax(axis=1)]
    run = animate.train(x, labels, iterations=40, every=20)
    odds = np.exp(by_hand(run, x))
    assert run.predict(x) == pytest.approx(odds / odds.sum(axis=1, keepdims=True))
    assert run.accuracy[-1] == np.mean(np.array(run.classes)[odds.argmax(axis=1)] == labels)


def test_the_units_add_up_to_the_fit(short):
    total = short.bias[:, None] + np.einsum("th,thg->tg", short.weights, short.activations)
    assert total == pytest.approx(short.fit)
    assert short.fit[3] == pytest.approx(short.predict(short.grid, 30))


def test_dates_of_any_unit_are_predicted_as_dates():
    run = animate.train(DAYS, np.sqrt(np.arange(30)), iterations=20)
    for dates in (DAYS, DAYS.astype("M8[ns]"), DAYS.tolist(), DAYS.astype(str)):
        assert run.predict(dates) == pytest.approx(run.predict(run.x))


def test_a_frames_columns_are_matched_by_name():
    table = optional("pandas").DataFrame({"bill": YEARS, "wing": np.sin(YEARS), "mass": YEARS**2})
    run = animate.train(table[["bill", "wing"]], table["mass"], iterations=20)
    assert run.predict(table[["mass", "wing", "bill"]]) == pytest.approx(run.predict(run.x))


@pytest.mark.parametrize(
    ("x", "iteration", "cause"),
    [
        ([[1, 2]], None, r"shape \(N, 1\)"),
        (["soon"], None, "must hold numbers"),
        (DAYS - DAYS[0], None, "plain numbers"),
        ([1], 10**30, "The nearest is 60"),
        ([1], -1, "The nearest is 0"),
        ([1], "last", "such as 60"),
    ],
)
def test_what_cannot_be_predicted(short, x, iteration, cause):
    with pytest.raises(animate.AnimateError, match=cause):
        short.predict(x, iteration)


def test_a_run_cannot_be_changed_by_accident(short):
    for array in (short.x, short.loss, short.fit, short.parameters, short.state().grid):
        assert not array.flags.writeable
    before = short.predict([1])
    short.layers()[0][0][:] = 0
    assert short.predict([1]) == before == pickle.loads(pickle.dumps(short)).predict([1])


def test_what_is_no_comparison(short):
    for runs in (3, {"a": short}, {"a": short, "b": 3}, {1: short, "1": short, 2: short}):
        with pytest.raises(animate.AnimateError):
            animate.Comparison(runs)
