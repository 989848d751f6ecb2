import numpy as np
import pytest
from seen import Seen, footage, number

import animate


def recorded(losses):
    steps = []
    recorder = animate.Recorder([0, 1], [0, 1], lambda x: x * len(steps))
    for loss in losses:
        steps.append(loss)
        recorder.step(loss)
    return recorder.run


@pytest.mark.parametrize("step", [5, 1000])
def test_the_loss_runs_up_to_its_marker(classic, step):
    seen = Seen(classic, "loss", step)
    x, y = seen.values(seen.one("loss").points, "loss").T
    assert y == pytest.approx(classic.loss[x.round().astype(int)])
    assert (x[0], x[-1]) == pytest.approx((0, step), abs=1e-6)
    assert seen.values(seen.one("marker").points, "loss")[0] == pytest.approx(
        (step, classic.loss[step])
    )
    assert number(seen.counter["loss"]) == pytest.approx(classic.loss[step], rel=1e-3)
    assert seen.y(seen.one("noise floor").points, "loss") == pytest.approx(40 * 0.1**2)


def test_the_first_frame_shows_the_way_ahead(classic):
    seen = Seen(classic, "loss", 0)
    x, y = seen.values(seen.one("whole course").points, "loss").T
    assert y == pytest.approx(classic.loss[x.round().astype(int)]) and x[-1] == pytest.approx(3000)


def test_the_counter_has_the_training_accuracy_where_nothing_is_held_out():
    run = animate.train(dataset="moons", iterations=100)
    right = 100 * np.mean(run.predict(run.x).argmax(axis=1) == run.y)
    assert number(Seen(run, "loss").counter["accuracy"]) == pytest.approx(right, abs=0.5)


def test_both_the_fall_and_what_follows_it_get_room(classic):
    plot = Seen(classic, "loss").plots["loss"]
    assert 0.3 < plot.x.share(np.argmax(classic.loss < 4)) < 0.6


@pytest.mark.parametrize("step", [100, 300])
def test_the_held_out_loss_is_the_same_quantity_and_is_named_at_its_marker(held, step):
    seen = Seen(held, "loss", step)
    for name, x, y in (("training", held.x, held.y), ("held out", held.holdout_x, held.holdout_y)):
        marker, tag = seen.one("marker", name), seen.one("tag", name)
        loss = len(held.x) * np.mean((held.predict(x, step) - y) ** 2)
        assert seen.y(marker.points, "loss") == pytest.approx(loss)
        assert tag.colour == marker.fill and np.hypot(*(marker.points[0] - (tag.x, tag.y))) < 20
    assert number(seen.counter["held-out loss"]) == pytest.approx(loss, rel=1e-3)


@pytest.mark.parametrize("step", [0, 100])
def test_a_classifier_has_its_accuracy_too(step):
    run = animate.train(dataset="moons", holdout=0.3, iterations=100)
    seen = Seen(run, "loss", step)
    for role, x, y in (
        ("accuracy", run.x, run.y),
        ("held-out accuracy", run.holdout_x, run.holdout_y),
    ):
        right = 100 * np.mean(run.predict(x, step).argmax(axis=1) == y)
        assert seen.y(seen.one(role).points, "accuracy")[-1] == pytest.approx(right)
    assert number(seen.counter["held-out accuracy"]) == pytest.approx(right, abs=0.5)


def test_a_spike_in_many_losses_survives_and_a_nan_is_a_gap():
    losses = np.ones(100_000)
    losses[[20_000, 65_432]] = np.nan, 50
    seen = Seen(recorded(losses), "loss")
    line = seen.one("loss").points
    assert len(line) < 900 and np.isnan(line[:, 1]).sum() == 1
    assert np.nanmax(seen.y(line, "loss")) == pytest.approx(50)


@pytest.mark.parametrize(
    ("losses", "title"),
    [
        (np.geomspace(9, 1), "The loss falls as training goes on"),
        (np.linspace(-1, -9), "The loss falls as training goes on"),
        (np.geomspace(1, 9), "The loss ends higher than it began"),
        (np.ones(50), "The loss ends about where it began"),
        (np.r_[np.geomspace(9, 1), np.geomspace(1, 6)], "The loss falls, and then rises again"),
    ],
)
def test_the_title_says_what_the_loss_did(losses, title):
    assert footage(recorded(losses), "loss").title == title


def test_the_title_tells_of_overfitting_and_of_a_blow_up():
    noisy = {"noise": 0.4, "holdout": 0.5, "hidden": 40, "activation": "tanh", "l2": 0}
    assert "held-out loss turns up" in footage(animate.train(**noisy), "loss").title
    assert (
        footage(animate.train(compare="learning-rate=0.002,1")["1"], "loss").title
        == "The loss blows up"
    )


def test_alone_it_takes_the_axis_options(classic):
    seen = Seen(classic, "loss", xlabel="epoch", ylabel="MSE", xlim=(0, 500), ylim=(1, 10))
    assert (seen.one("x label").text, seen.one("y label").text) == ("epoch", "MSE")
    corners = seen.values(np.reshape(seen.plots["loss"].area, (2, 2)), "loss")
    assert corners == pytest.approx(np.array([[0, 10], [500, 1]]), abs=1e-6)
