import re
import tracemalloc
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


def record(steps, x=X, y=X, **options):
    model = Line()
    recorder = animate.Recorder(x, y, model, **options)
    for step in range(1, steps + 1):
        model.slope = step / steps
        recorder.step()
    return recorder


def descend(measure, **options):
    """Twenty steps, each with the loss that it started from."""
    model = Line()
    recorder = animate.Recorder(X, X, model, **options)
    for step in range(20):
        loss = measure(model(X) - X, step)
        model.slope += 0.04
        recorder.step(loss)
    return recorder.run


def test_the_run_ends_with_the_latest_state():
    run = record(250, every=100).run
    assert run.iterations.tolist() == [0, 100, 200, 250]
    assert run.fit[:, -1].tolist() == [0, 0.4, 0.8, 1]
    assert run.loss == pytest.approx((1 - run.fit[:, -1]) ** 2 * (X @ X))


def test_a_change_after_a_last_step_that_fell_on_a_snapshot_is_seen():
    model = Line()
    recorder = animate.Recorder(X, X, model, every=2)
    for model.slope in (0.1, 0.2):
        recorder.step()
    model.slope = 1
    assert recorder.run.iterations.tolist() == [0, 2] and recorder.run.final_loss == 0


def test_asking_for_the_run_leaves_no_trace():
    recorder = record(5, every=4)
    assert recorder.run.iterations.tolist() == [0, 4, 5]
    recorder.step()
    assert recorder.run.iterations.tolist() == [0, 4, 6]


@pytest.mark.parametrize("steps", [30, 77, 1000, 54_321, 1_000_000])
def test_any_loop_gives_a_smooth_clip_by_default(steps):
    run = record(steps).run
    moves = np.diff(run.fit[:, -1])
    assert 24 <= len(run.shown) <= 60 and moves.max() <= 0.12 * moves.sum()
    assert run.iterations[[0, -1]].tolist() == [0, steps]


@pytest.mark.parametrize("steps", [79, 500, 3000, 12_345])
def test_snapshots_means_what_it_does_to_the_trainer(steps):
    recorded = record(steps, snapshots=80).run.iterations
    even = np.linspace(0, steps, 80)
    assert len(recorded) == 80 and np.abs(recorded - even).max() <= 0.3 * steps / 79 + 0.5
    if steps == 500:
        trained = animate.train(iterations=steps, snapshots=80).iterations
        assert np.abs(trained - recorded).max() <= 1


def test_named_iterations():
    assert record(50, at=[10, 3, 900]).run.iterations.tolist() == [0, 3, 10, 50]
    assert record(50, at=5).run.iterations.tolist() == [0, 5, 50]
    assert record(50, at=7, every=20).run.iterations.tolist() == [0, 7, 20, 40, 50]


def test_past_the_limit_every_doubles(monkeypatch):
    monkeypatch.setattr(limits, "SNAPSHOTS", 21)
    assert record(1000, every=10).run.iterations.tolist() == [*range(0, 1000, 80), 1000]


def test_sampled_outputs_stay_within_the_limit_of_memory(monkeypatch):
    monkeypatch.setattr(limits, "CURVE_VALUES", 20_000)
    samples = record(3000, every=1).run.samples
    assert 10_000 < samples.outputs.size <= 20_000


def test_a_long_loop_keeps_little():
    tracemalloc.start()
    record(100_000, snapshots=20)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2e6


def test_a_model_that_never_changes_is_an_error_that_names_the_cure():
    recorder = animate.Recorder(X, X, np.square)
    with pytest.warns(UserWarning, match="have not changed in 100 updates"):
        for _ in range(150):
            recorder.step()
    with pytest.raises(animate.AnimateError, match=r"step\(loss, model=new_model\)"):
        _ = recorder.run
    recorder.step(model=np.sqrt)
    assert recorder.run.fit[-1] == pytest.approx(np.sqrt(recorder.run.grid))


def test_a_loop_that_forgets_to_step_is_an_error():
    model = Line()
    recorder = animate.Recorder(X, X, model)
    assert recorder.run.iterations.tolist() == [0]
    model.slope = 1
    with pytest.raises(animate.AnimateError, match="no update was counted"):
        _ = recorder.run


@pytest.mark.parametrize(
    "function",
    [lambda x, weights: weights[-1] * x, lambda x, weights: x * np.mean(weights or np.nan)],
)
@pytest.mark.filterwarnings("error")
def test_a_function_may_need_one_update_before_it_works(function):
    weights = []
    recorder = animate.Recorder(X, X, lambda x: function(x, weights))
    for weight in (0.5, 1):
        weights.append(weight)
        recorder.step()
    assert recorder.run.iterations.tolist() == [1, 2]


def test_a_function_that_still_fails_after_one_update_is_refused_then():
    recorder = animate.Recorder(X, X, lambda x: {}["weights"])
    with pytest.raises(animate.AnimateError, match="KeyError: 'weights'"):
        recorder.step()


def test_a_watcher_is_spared_a_recording_that_has_not_moved_yet():
    model, seen = Line(), []
    recorder = animate.Recorder(X, X, model, every=1)
    recorder.watchers.append(lambda: seen.append(recorder.run.iterations[-1]))
    for model.slope in (0, 0, 1):
        recorder.step()
    assert seen == [3]


# Losses


def test_a_given_loss_belongs_to_the_state_before_the_update():
    run = descend(lambda error, step: error @ error, every=1)
    assert run.loss_iterations.tolist() == list(range(20))
    assert run.loss == pytest.approx(run.fit_loss[:20])


@pytest.mark.parametrize(
    ("measure", "name"),
    [
        (lambda error: np.mean(error**2), "mean squared error"),
        (lambda error: np.mean(error**2) / 2, "half the mean squared error"),
        (lambda error: np.mean(error**2) ** 0.5, "root mean squared error"),
    ],
)
def test_the_held_out_loss_is_put_in_the_users_own_measure(measure, name):
    held = np.array([0.1, 0.2])
    run = descend(lambda error, step: measure(error), validation=(held, held))
    training, held_out, own = run.loss_tracks
    assert own and run.about.loss_name == name and training.at(0) == pytest.approx(measure(X))
    assert held_out.at(20) == pytest.approx(measure(0.2 * held))


def test_a_known_loss_is_drawn_up_to_the_last_state():
    run = descend(lambda error, step: np.mean(error**2))
    assert run.loss_iterations[-1] == 19
    assert run.loss_tracks.training.at(20) == pytest.approx(np.mean((0.2 * X) ** 2))


def test_an_unknown_loss_never_shares_an_axis_with_the_squared_error():
    run = descend(lambda error, step: np.abs(error).max(), validation=([2, 3], [2, 3]))
    training, held_out, own = run.loss_tracks
    assert not own and training.at(0) == X @ X and held_out.at(0) == 13 * 5 / 2


def test_the_users_own_held_out_loss():
    model = Line()
    recorder = animate.Recorder(X, X, model)
    for model.slope in (1, 2, 3):
        recorder.step(7, validation_loss=model.slope)
    held_out = recorder.run.loss_tracks.held_out
    assert held_out.iterations.tolist() == held_out.values.tolist() == [1, 2, 3]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_one_bad_loss_is_a_gap(bad):
    run = descend(lambda error, step: bad if step == 7 else error @ error)
    assert run.diverged is None and np.flatnonzero(np.isnan(run.loss)).tolist() == [7]
    run.save("run.npz")
    assert len(animate.render(animate.load("run.npz"), "loss").frame(-1))


def test_nan_outputs_are_told_once_and_never_drawn():
    model = Line()
    recorder = animate.Recorder(X, X, model, every=1)
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        for model.slope in (1, np.nan, np.nan):
            recorder.step()
        run = recorder.run
    assert len(heard) == 1 and "iteration 2" in str(heard[0].message)
    assert run.iterations.tolist() == [0, 1] and run.diverged == 2
    model.slope = 0.5  # a checkpoint is loaded
    assert recorder.run.diverged is None and recorder.run.iterations.tolist() == [0, 1, 3]


# The truth, a band and units


def test_the_truth_runs_past_the_data():
    run = record(10, truth=np.sin, range=(0, 9)).run
    assert run.grid[-1] == 9 and run.truth == pytest.approx(np.sin(run.grid))
    along = np.linspace(-2, 4, 500)
    run = record(10, truth=(along, along**2)).run
    assert run.grid[[0, -1]].tolist() == [-2, 4]
    assert run.truth == pytest.approx(run.grid**2, abs=1e-3)


@pytest.mark.parametrize(
    ("x", "y", "rows", "span"),
    [(0, 0, 1, (0, 3)), (None, None, 0, (0, 3)), ([], [], 0, (0, 3)), ([3, 0], None, 0, None)],
)
def test_one_point_of_data_or_none(x, y, rows, span):
    run = record(10, x, y, truth=lambda x: 2 * x, range=span).run
    assert len(run.x) == rows and run.grid[[0, -1]].tolist() == [0, 3] and run.truth[-1] == 6
    if not rows:  # the loss is then the distance from the truth
        assert run.loss[-1] == pytest.approx(np.mean(run.grid**2)) and run.about.own_loss
    assert animate.publish(run, out="out").files


def test_with_no_points_and_no_truth_the_loss_must_be_given():
    with pytest.raises(animate.AnimateError, match=r"step\(loss\)"):
        record(1, X, None)


@pytest.mark.parametrize("form", ["pair", "columns", "distance"])
def test_a_band(form):
    model = Line()
    band = {
        "pair": lambda x: (model(x) - x, model(x) + x),
        "columns": lambda x: np.c_[model(x) + x, model(x) - x],
        "distance": lambda x: x,
    }[form]
    recorder = animate.Recorder(X, X, model, band=band)
    model.slope = 3
    recorder.step()
    run = recorder.run
    assert run.state(0).band == pytest.approx(np.outer([-1, 1], run.grid))
    assert run.state(1).band == pytest.approx(np.outer([2, 4], run.grid))


def test_a_mean_and_a_spread_are_not_taken_for_edges():
    with pytest.raises(animate.AnimateError, match=r"mean - 2 \* spread"):
        _ = animate.Recorder(X, X, np.sin, band=lambda x: (np.sin(x), 2 + x)).run


def test_given_units_must_sum():
    good = animate.Recorder(X, X, lambda x: 2 * x + 1, units=lambda x: (np.c_[x], [2], 1)).run
    assert (good.weights.tolist(), good.bias.tolist()) == ([[2]], [1])
    with pytest.raises(animate.AnimateError, match="does not add up"):
        animate.Recorder(X, X, np.square, units=lambda x: (np.c_[x], [2], 1))


def test_a_plain_function_says_what_it_lacks():
    run = record(10).run
    assert [path.name for path in animate.publish(run).files[:2]] == ["fit.gif", "loss.gif"]
    with pytest.raises(animate.AnimateError, match="units=f"):
        animate.render(run, "units")
    for ask in (run.layers, lambda: run.predict(X), lambda: animate.render(run, "network")):
        with pytest.raises(animate.AnimateError, match="weights"):
            ask()


# What is given


def test_missing_values_and_dates_are_read_as_for_training():
    dates = np.array(["2024-01-01", "NaT", "2024-01-03", "2024-01-04"], "M8[D]")
    run = record(3, dates, np.ma.masked_equal([1.5, 2, -9999, 4], -9999)).run
    assert run.x.tolist() == [19723, 19726] and run.data.inputs[0].dates and run.data.skipped == 2


def test_durations_keep_a_named_unit():
    run = record(3, np.array([0, 2, 5], "m8[h]").astype("m8[ns]"), [1.5, 2, 4]).run
    assert run.x.tolist() == [0, 2, 5] and run.data.inputs[0].name == "x (h)"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"validation": 0.2}, "pair (x, y)"),
        ({"at": "soon"}, "whole number"),
        ({"at": [-1]}, "whole number"),
        ({"every": 0.5}, "whole number"),
        ({"range": 5}, "(low, high)"),
        ({"range": (2, 1)}, "(low, high)"),
        ({"truth": 3}, "function of x"),
        ({"truth": lambda x: np.zeros(3)}, "one y for each"),
        ({"band": 0.1}, "function of x"),
        ({"units": 3}, "function of x"),
        ({"units": lambda x: x}, "wrong shape"),
        ({"outputs": "logit"}, "logits"),
        ({"classes": 2}, "labels in the order"),
        ({"task": "sort"}, "classify"),
        ({"model": 3}, "cannot be called"),
        ({"model": lambda x: {"mean": x}}, "Wrap it"),
        ({"model": lambda x: np.c_[x, x]}, "Choose an output"),
        ({"model": lambda x, params: x}, "function of x alone"),
        ({"x": [1], "y": [1]}, "range=(low, high)"),
        ({"x": None, "y": None}, "range=(low, high)"),
        ({"y": X[:3]}, "one y for each x"),
        ({"y": X * np.nan}, "no usable points"),
    ],
    ids=lambda each: "-".join(each) if isinstance(each, dict) else "",
)
def test_wrong_arguments_are_refused_before_the_loop(options, cause):
    with pytest.raises(animate.AnimateError, match=re.escape(cause)):
        animate.Recorder(**{"x": X, "y": X, "model": np.sin, **options})


@pytest.mark.parametrize("loss", [X, "low", Line()])
def test_a_loss_is_one_number(loss):
    with pytest.raises(animate.AnimateError, match="one number"):
        record(1).step(loss)


def test_a_function_that_draws_random_numbers_uses_none_up():
    before, generator = np.random.get_state(), np.random.default_rng(0)
    animate.Recorder(X, X, lambda x: x + np.random.randn() + generator.random())
    assert all(map(np.array_equal, before, np.random.get_state()))
    assert generator.random() == np.random.default_rng(0).random()


def test_recording_imports_no_framework_and_no_matplotlib():
    script = "import sys, animate; animate.Recorder([0, 1], [0, 1], abs).run; print(*sys.modules)"
    assert not {"torch", "keras", "sklearn", "jax", "matplotlib"} & set(
        python("-c", script).stdout.decode().split()
    )
