"""The marks say what the run says."""

import numpy as np
import pytest

import animate
from animate.marks.kinds import Dots, Shape, Text
from animate.training.landscape import with_landscape


def placed(run, name, **options):
    clip = animate.render(run, name, **options)
    return clip.canvas(clip.look.size).scene


def texts(marks):
    return [mark.text for mark in marks if isinstance(mark, Text)]


def test_fit_draws_the_snapshot(classic):
    scene = placed(classic, "fit")
    curve = [mark for mark in scene.moving(7) if isinstance(mark, Shape)][-1]
    area, axis = scene.plot.area, scene.plot.y
    drawn = axis.low + (area.bottom - curve.points[:, 1]) / area.height * (axis.high - axis.low)
    assert np.allclose(drawn, classic.fit[7])
    assert [each.value for each in scene.readings(10)] == ["1,000", "1.699"]


def test_a_curve_out_of_sight_is_pointed_to(classic):
    assert "network↓" in texts(placed(classic, "fit").moving(0))


def test_loss_runs_up_to_its_marker(classic):
    scene = placed(classic, "loss")
    _, line, _, marker = scene.moving(10)[:4]
    assert np.allclose(
        [line.points[-1], marker.points[0]],
        (scene.plot.across(1000), scene.plot.down(classic.loss[1000])),
    )
    assert scene.plot.y.kind == "log" and scene.floor == pytest.approx(0.4)


def test_a_spike_in_a_million_losses_survives():
    recorder = animate.Recorder([0, 1], [0, 1], abs, every=10**6)
    for step in range(10**6):
        recorder.step(50 if step == 654_321 else 1)
    scene = placed(recorder.run, "loss")
    line = scene.moving(1)[1]
    assert len(line.points) < 1100 and line.points[:, 1].min() == pytest.approx(scene.plot.down(50))


def test_units_shows_every_weight_and_keeps_each_tile(classic):
    scene = placed(classic, "units")
    first, last = (
        [float(text[2:].replace("−", "-")) for text in texts(scene.moving(at)) if "×" in text]
        for at in (0, 30)
    )
    expected = classic.weights[[0, -1]].round(2).T
    assert sorted(zip(first, last)) == sorted(map(tuple, expected))
    assert "bias" in texts(scene.moving(30))


def test_buildup_goes_largest_first_and_ends_on_the_fit(classic):
    scene = placed(classic, "buildup")
    sums = scene.curves()
    assert (
        np.array_equal(sums[-1], classic.fit[-1])
        and (np.diff(np.diff(sums, axis=0).std(axis=1)) < 0).all()
    )
    for position in (0, 5, 20):
        error = np.interp(classic.x, classic.grid, sums[position]) - classic.y
        assert float(scene.readings(position)[1].value) == pytest.approx(error @ error, rel=2e-3)


def test_centres_pins_stand_where_the_sigmoids_cross_a_half():
    run = animate.train(function="sin(x/10)", range=(100, 160), hidden=5, iterations=10)
    scene = placed(run, "centres")
    pins = next(mark for mark in scene.moving(0) if isinstance(mark, Dots))
    halves = run.grid[np.abs(run.activations[0] - 0.5).argmin(axis=1)]
    assert pins.points[:, 0] == pytest.approx(scene._pins.across(halves), abs=2)


def test_network_edges_show_the_signs(classic):
    scene = placed(classic, "network")
    orange = [
        mark
        for mark in scene.moving(30)
        if isinstance(mark, Shape) and mark.stroke == scene.theme.accent(0)
    ]
    negative = sum((weights < 0).sum() for weights, _ in classic.layers_at(3000))
    assert sum(np.isnan(mark.points[:, 0]).sum() for mark in orange) == negative


def test_the_landscape_passes_through_the_trained_network(classic):
    land = with_landscape(classic).landscape
    nearest = land.loss[np.abs(land.up).argmin(), np.abs(land.across).argmin()]
    assert nearest == pytest.approx(classic.final_loss, rel=0.1)
    centred = classic.parameters - classic.parameters.mean(axis=0)
    assert land.share == pytest.approx(land.path.var(axis=0).sum() / centred.var(axis=0).sum())


def test_panels_share_axes_and_mark_divergence(compared):
    scene = placed(compared, "fit")
    assert len({part.plot.y for part in scene._parts}) == 1
    assert not any("diverged" in text for text in texts(scene.moving(0)))
    assert sum("diverged" in text for text in texts(scene.moving(len(scene.steps) - 1))) == 1


def test_any_runs_can_be_compared(classic, short):
    clip = animate.render({"long": classic, "short": short}, "overview")
    assert (
        len(clip) == len({*classic.iterations, *short.iterations}) and "short: Over 60" in clip.alt
    )


@pytest.mark.parametrize("scene", ["buildup", "centres", "network", "landscape", "overview"])
def test_a_scene_says_why_it_cannot(scene):
    with pytest.raises(animate.AnimateError, match=f"The {scene} scene needs"):
        animate.render(animate.Recorder([0, 1], [0, 1], abs).run, scene)
