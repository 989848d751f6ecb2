"""Plain functions, and networks written by hand in numpy."""

import math

import numpy as np
import pytest

import animate

X = np.random.default_rng(0).normal(size=(30, 2))
Y = X[:, 0] * X[:, 1]


class ByHand:
    def __init__(self):
        random = np.random.default_rng(1)
        self.W1, self.W2 = random.normal(size=(2, 4)), random.normal(size=(4, 4))
        self.W3 = np.zeros((4, 1))  # at first, nothing shows what the activations are
        self.b1, self.b2, self.b3 = np.zeros((1, 4)), np.zeros((1, 4)), np.zeros((1, 1))
        self.limit = np.inf

    def forward(self, x):
        self.last = np.tanh(np.maximum(x @ self.W1 + self.b1, 0) @ self.W2 + self.b2)
        return np.minimum(self.last @ self.W3 + self.b3, self.limit)

    def update(self, step):
        self.W3 += 0.01
        self.b1 += 0.001 * step
        self.b2 -= 0.002


def record(model, steps=40, change=lambda step: None):
    recorder, truths = animate.Recorder(X, Y, model.forward, every=1), [model.forward(X)]
    for step in range(steps):
        model.update(step)
        change(step)
        truths.append(model.forward(X))
        cached = model.last
        recorder.step()
        assert model.last is cached
    run = recorder.run
    for iteration in run.shown:
        assert run.state(iteration).points == pytest.approx(truths[iteration])
    return run


def test_its_layers_are_found():
    model = ByHand()
    run = record(model)
    assert (
        run.history.architecture.activations == ("relu", "tanh", "linear") and len(run.shown) == 41
    )
    assert np.array_equal(run.layers()[1][0], model.W2)
    assert run.predict(9 * X) == pytest.approx(model.forward(9 * X)[:, 0])


def test_a_model_that_stops_being_its_layers_is_sampled_and_no_state_is_wrong():
    model = ByHand()
    run = record(model, change=lambda step: setattr(model, "limit", 0.1 if step > 18 else np.inf))
    assert run.history is None and {0, 15, 35, 40} <= set(run.shown)


def test_weights_past_the_limit_are_not_kept(monkeypatch):
    monkeypatch.setattr(animate.limits, "PARAMETER_VALUES", 1000)
    assert record(ByHand(), steps=3).history is None


def test_a_function_with_an_argument_for_each_input():
    run = animate.Recorder(X, Y, lambda x, t: x * t).run
    assert run.final_loss == 0 and run.fit[0] == pytest.approx(np.outer(*run.plane[::-1]))


@pytest.mark.parametrize(
    "function", [lambda a, b: math.prod([float(a), b]), lambda point: point[0] * point[1], np.prod]
)
def test_a_function_of_one_point(function):
    run = animate.Recorder(X, Y, function, truth=math.hypot).run
    assert run.final_loss == 0 and run.truth[0] == pytest.approx(
        np.hypot(run.plane[0], run.plane[1][0])
    )


def test_images_are_given_to_the_model_in_their_own_shape():
    images = np.random.default_rng(0).normal(size=(30, 1, 2, 3))
    run = animate.Recorder(images, images[:, 0, 1, 2], lambda x: x[:, 0, 1, 2]).run
    assert run.x.shape == (30, 6) and run.final_loss == 0


def test_weights_are_found_among_rows_of_one_shape_and_mixed_activations():
    x = np.linspace(-1, 1, 20)[:, None]
    random = np.random.default_rng(0)
    (w, b, v), square = random.normal(size=(3, 1, 5)), random.normal(size=(5, 5))

    def shallow(x):
        return np.tanh(x @ w + b) @ v.T

    def mixed(x):
        return np.logaddexp(0, np.sin(x @ w) @ square) @ v.T

    for model in (shallow, mixed):
        recorder = animate.Recorder(x, x, model)
        for _ in range(5):
            v *= 0.9
            recorder.step()
        assert recorder.run.predict(x) == pytest.approx(model(x)[:, 0])
