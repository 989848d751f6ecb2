import warnings

import numpy as np
import pytest
from helpers import python

import animate
from animate import limits

X = np.linspace(0, 1, 5)


class Line:
    slope = 0.0

    def __call__(self, x):
        return self.slope * x


def record(steps, **options):
    model = Line()
    recorder = animate.Recorder(X, X, model, **options)
    for step in range(1, steps + 1):
        model.slope = step / steps
        recorder.step()
    return recorder


def test_the_run_ends_with_the_latest_state():
    run = record(250, every=100).run
    assert run.iterations.tolist() == [0, 100, 200, 250]
    assert run.fit[:, -1].tolist() == [0, 0.4, 0.8, 1]
    assert run.loss == pytest.approx((1 - run.fit[:, -1]) ** 2 * (X @ X))


def test_asking_for_the_run_leaves_no_trace():
    recorder = record(5, every=4)
    assert recorder.run.iterations.tolist() == [0, 4, 5]
    recorder.step()
    assert recorder.run.iterations.tolist() == [0, 4, 6]


def test_a_given_loss_belongs_to_the_state_before_the_update():
    model = Line()
    recorder = animate.Recorder(X, X, model, every=1)
    for _ in range(4):
        loss = np.sum((model(X) - X) ** 2)
        model.slope += 0.2
        recorder.step(loss)
    run = recorder.run
    assert run.loss_iterations.tolist() == [0, 1, 2, 3]
    assert run.loss == pytest.approx(run.fit_loss[:4])


def test_a_function_that_draws_random_numbers_uses_none_up():
    before = np.random.get_state()
    animate.Recorder(X, X, lambda x: x + np.random.rand())
    assert all(map(np.array_equal, before, np.random.get_state()))


def test_a_validation_set():
    run = record(10, validation=([0.5, 2], [0, 0])).run
    assert run.holdout_loss.tolist() == [0, 4.25] and run.grid[-1] == 2


def test_a_plain_function_has_no_units_and_is_told_how_to_give_them():
    run = record(10).run
    assert [path.name for path in animate.publish(run).files[:2]] == ["fit.gif", "loss.gif"]
    with pytest.raises(animate.AnimateError, match="units=f"):
        animate.render(run, "units")


def test_given_units_must_sum():
    good = animate.Recorder(X, X, lambda x: 2 * x + 1, units=lambda x: (np.c_[x], [2], 1)).run
    assert (good.weights.tolist(), good.bias.tolist()) == ([[2]], [1])
    with pytest.raises(animate.AnimateError, match="does not add up"):
        animate.Recorder(X, X, np.square, units=lambda x: (np.c_[x], [2], 1))


def test_nan_is_told_once_and_never_drawn():
    model = Line()
    recorder = animate.Recorder(X, X, model, every=1)
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        for model.slope in (1, np.nan, np.nan):
            recorder.step()
    assert len(heard) == 1 and "iteration 2" in str(heard[0].message)
    assert (
        recorder.run.iterations.tolist() == [0, 1]
        and "diverges" in animate.render(recorder.run).alt
    )


def test_a_million_steps_keep_a_bounded_number_of_snapshots():
    iterations = record(1_000_000, every=100).run.iterations
    assert len(iterations) <= limits.SNAPSHOTS and iterations[[0, -1]].tolist() == [0, 1_000_000]


def test_a_run_is_frozen_and_prints_briefly(classic):
    with pytest.raises(ValueError, match="read-only"):
        classic.fit[0, 0] = 0
    assert "31 snapshots" in repr(classic) and len(repr(classic)) < 120


def test_recording_imports_no_framework_and_no_matplotlib():
    script = "import sys, animate; animate.Recorder([0, 1], [0, 1], abs).run; print(*sys.modules)"
    assert not {"torch", "keras", "sklearn", "matplotlib"} & set(
        python("-c", script).stdout.decode().split()
    )
