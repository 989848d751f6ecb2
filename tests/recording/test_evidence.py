"""Classifiers as plain functions, whose outputs say nothing of what they are."""

import re

import numpy as np
import pytest
from helpers import optional

import animate
from animate.model.activations import sigmoid
from animate.model.tasks import log_softmax

X = np.random.default_rng(0).normal(size=(60, 2))
TWO, THREE = (X[:, 0] > 0).astype(int), np.c_[X, -X.sum(axis=1)].argmax(axis=1)


def record(y, function, x=X, **options):
    """The function is given x and a sharpness, which grows to 4."""
    sharpness = 0.1
    recorder = animate.Recorder(x, y, lambda x: function(x, sharpness), **options)
    for _ in range(39):
        sharpness += 0.1
        recorder.step()
    return recorder


def logit(x, sharpness):
    return sharpness * x[:, :1]


def logits(x, sharpness):
    return sharpness * np.c_[x, -x.sum(axis=1)]


ONE_COLUMN = {
    "logit": logit,
    "probability": lambda *given: sigmoid(logit(*given)),
    "log-probability": lambda *given: np.log(sigmoid(logit(*given))),
    "two logits": lambda *given: logit(*given) * (-0.5, 0.5) + 3,
    "two probabilities": lambda *given: sigmoid(logit(*given) * (-1, 1)),
    "two log-probabilities": lambda *given: log_softmax(logit(*given) * (0, 1)),
}


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), ("cat", "dog"), (99, 100)])
@pytest.mark.parametrize("form", ONE_COLUMN)
def test_two_classes(form, labels):
    run = record(np.array(labels)[TWO], ONE_COLUMN[form]).run
    assert run.classes == labels and run.accuracy[-1] == 1
    assert run.final_loss == pytest.approx(np.logaddexp(0, -4 * np.abs(X[:, 0])).sum(), rel=1e-5)


@pytest.mark.parametrize("y", [THREE, THREE + 1, np.eye(3)[THREE], np.array(list("abc"))[THREE]])
@pytest.mark.parametrize("ending", [np.array, log_softmax, lambda z: np.exp(log_softmax(z))])
def test_three_classes(ending, y):
    run = record(y, lambda *given: ending(logits(*given))).run
    assert len(run.classes) == 3 and run.accuracy[-1] == 1
    assert run.final_loss == pytest.approx(-log_softmax(logits(X, 4)).max(axis=1).sum(), rel=1e-5)


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (False, True), (0, 1, 2), (2, 5, 7)])
def test_a_function_that_gives_only_labels(labels):
    labels = np.array(labels)

    def predict(x, sharpness):
        scores = logits(x, 1)[:, : len(labels)]
        scores[:, 0] += max(0, 3.5 - sharpness)
        return labels[scores.argmax(axis=1)]

    y = predict(X, 4)
    run = record(y[:40], predict, X[:40], validation=(X[40:], y[40:])).run
    wrong = predict(X, 0.1) != y
    assert run.classes == tuple(labels) and run.accuracy[-1] == 1
    training, held_out, _ = run.loss_tracks
    assert (training.at(0), held_out.at(0)) == pytest.approx((wrong[:40].mean(), wrong[40:].mean()))


def test_one_logit_that_starts_at_zero_is_not_taken_for_labels():
    run = record(TWO, lambda x, sharpness: logit(x, sharpness - 0.1)).run
    assert run.final_loss == pytest.approx(np.logaddexp(0, -3.9 * np.abs(X[:, 0])).sum())


def test_least_squares_on_0_and_1_is_split_at_a_half():
    straying = lambda *given: 1.2 * sigmoid(logit(*given)) - 0.1  # noqa: E731
    assert record(TWO, straying, task="classify").run.accuracy[-1] == 1


def test_named_classes_in_an_order_of_their_own():
    order = ["spam", "ham", "eggs"]
    with pytest.raises(animate.AnimateError, match=re.escape(f"classes={order}")):
        _ = record(np.array(order)[THREE], logits).run
    categories = optional("pandas").Categorical.from_codes(THREE, order)
    for y, classes in ((np.array(order)[THREE], order), (categories, None)):
        run = record(y, logits, classes=classes).run
        assert run.classes == tuple(order) and run.accuracy[-1] == 1


def test_a_class_that_the_data_lacks():
    run = record(THREE[THREE != 1], logits, X[THREE != 1]).run
    assert run.classes == (0, 1, 2) and run.accuracy[-1] == 1


def test_one_input_and_one_logit_is_no_curve():
    run = record(TWO, logit, X[:, :1]).run
    assert run.classes == (0, 1) and run.fit_loss[-1] < run.fit_loss[0]


@pytest.mark.parametrize("labels", [(0, 1), (-1, 1), (3, 8)])
def test_a_least_squares_fit_to_two_numbers_is_a_curve(labels):
    low, high = labels
    step = lambda x, sharpness: low + (high - low) * (1.1 * sigmoid(sharpness**3 * x) - 0.05)  # noqa: E731
    assert record(np.array(labels)[TWO], step, X[:, 0]).run.classes is None


def test_what_cannot_be_told_is_asked_and_the_recording_is_not_lost():
    recorder = record(TWO, lambda *given: 0.6 + 0.3 * sigmoid(logit(*given)))
    with pytest.raises(animate.AnimateError, match="outputs='probabilities' or outputs='logits'"):
        _ = recorder.run
    recorder.outputs = "probabilities"
    chances = recorder.run.fit[-1][..., 1]
    assert chances.min() == pytest.approx(0.6, abs=1e-3)
    assert chances.max() == pytest.approx(0.9, abs=1e-3)


def test_what_is_named_is_obeyed():
    probability = ONE_COLUMN["probability"]
    assert record(TWO, probability, task="regress").run.classes is None
    assert record(TWO, probability, outputs="logits").run.accuracy[-1] == TWO.mean()


def test_a_table_too_long_to_mark_is_scored_whole():
    x = np.random.default_rng(1).normal(size=(9000, 3))
    y = x[:, 0] > 0.3
    run = record(y[:6000], logit, x[:6000], validation=(x[6000:], y[6000:]), every=20).run
    right = (x[:, 0] > 0) == y
    assert len(run.marked) == 2000 and run.state().accuracy == right[:6000].mean()
    assert run.state().holdout_accuracy == right[6000:].mean()


def test_outputs_that_do_not_match_the_classes():
    with pytest.raises(animate.AnimateError, match=r"gives one number .* 3 classes"):
        record(np.array(list("abc"))[THREE], logit)
