import numpy as np
import pytest
from seen import Seen, footage, number

import animate


@pytest.mark.parametrize("scene", ["fit", "overview"])
@pytest.mark.parametrize("step", [10, 60])
def test_each_panel_has_its_own_runs_name_curve_and_loss(compared, scene, step):
    seen = Seen(compared, scene, step)
    for label in ("0.0005", "0.002"):
        run, name, curve = (
            compared[label],
            seen.one("run name", run=label),
            seen.one("fit", run=label),
        )
        area = seen.plots[f"{label}/fit"].area
        assert name.text == f"rate {label}" and name.colour == curve.stroke
        assert 0 < area.left - name.x < 60 and 0 < area.top - name.y < 60
        assert seen.y(curve.points, f"{label}/fit") == pytest.approx(run.predict(run.grid, step))
        status = seen.one("status", run=label).text
        assert number(status.split()[1]) == pytest.approx(run.loss[step], rel=1e-3)
    assert seen.plots["0.0005/fit"].y == seen.plots["0.002/fit"].y
    assert seen.counter == {"iteration": str(step)}


@pytest.mark.parametrize("scene", ["loss", "overview"])
@pytest.mark.parametrize("step", [10, 60])
def test_each_loss_is_named_at_its_marker(compared, scene, step):
    seen = Seen(compared, scene, step)
    for label in ("0.0005", "0.002"):
        marker, tag = seen.one("marker", run=label), seen.one("tag", f"rate {label}")
        assert seen.values(marker.points, "loss")[0] == pytest.approx(
            (step, compared[label].loss[step])
        )
        assert tag.colour == marker.fill == seen.one("loss", run=label).stroke
        near = abs(tag.y - marker.points[0, 1]) <= 6
        assert near or seen.one("leader", tag.key).points[0, 1] == pytest.approx(
            marker.points[0, 1]
        )


def test_a_run_that_blows_up_says_so_and_keeps_its_picture(compared):
    first, last = (Seen(compared, "fit", position=at) for at in (0, -1))
    assert "diverged" not in first.one("status", run="0.5").text
    assert f"diverged at iteration {compared['0.5'].diverged}" == last.one("status", run="0.5").text
    area, levels = last.plots["0.5/fit"].area, last.one("fit", run="0.5").points[:, 1]
    assert area.top <= levels.min() and levels.max() <= area.bottom


def test_runs_with_other_snapshots_say_which_they_show(classic, short):
    runs = {"long": classic, "short": short}
    steps = [frame.moment.step for frame in footage(runs, "fit").frames]
    assert {*classic.iterations, *short.iterations} <= set(steps)
    seen = Seen(runs, "fit", 40)
    assert seen.one("status", run="long").text.endswith(f" at {classic.latest(40)}")
    assert seen.one("status", run="short").text.startswith("loss")


def test_held_out_losses_are_pale_companions():
    runs = animate.train(iterations=50, holdout=0.3, compare="hidden=2,5")
    seen = Seen(runs, "loss")
    for label, run in runs.items():
        pale = seen.one("held-out loss", run=label)
        loss = len(run.x) * np.mean((run.predict(run.holdout_x) - run.holdout_y) ** 2)
        assert pale.alpha < 1 and seen.y(pale.points, "loss")[-1] == pytest.approx(loss)
    assert "pale: held out" in seen.one("y label").text


def test_the_overviews_loss_is_in_step_with_its_fit(classic):
    seen = Seen(classic, "overview", 700)
    assert seen.values(seen.one("marker").points, "loss")[0] == pytest.approx(
        (700, classic.loss[700])
    )


def test_the_overview_explains_its_marks_and_keeps_the_axis_options_for_the_data(held):
    seen = Seen(held, "overview", ylim=(-5, 5), xlabel="time")
    assert {mark.key for mark in seen.all("legend")} == {"data", "held out", "true curve"}
    assert seen.plots["loss"].y == Seen(held, "overview").plots["loss"].y
    assert [mark.text for mark in seen.all("x label")].count("time") == 1
