import numpy as np
import pytest
from matplotlib.path import Path
from seen import Seen, check_text, footage, number

import animate
from animate.scenes.surface import surface


def depth(seen, place):
    """How many bands lie under a place."""
    rings = [
        Path(ring)
        for band in seen.all("band")
        for ring in np.split(band.points, np.flatnonzero(band.codes == Path.MOVETO)[1:])
    ]
    return sum(ring.contains_point(place) for ring in rings)


def nearest(land, place):
    scale = np.array([land.x.high - land.x.low, land.y.high - land.y.low])
    distance = np.hypot((land.across - place[0]) / scale[0], (land.up - place[1]) / scale[1])
    return land.loss.flat[distance.argmin()]


def test_the_slice_passes_through_the_start_and_the_end(classic):
    land = surface([classic])
    (path,) = land.paths
    assert nearest(land, path[0]) == pytest.approx(193.76, rel=0.1)
    assert nearest(land, path[-1]) == pytest.approx(classic.final_loss, rel=0.1)
    assert np.linalg.norm(path[0]) == pytest.approx(
        np.linalg.norm(np.diff(classic.parameters[[0, -1]], axis=0))
    )
    assert land.share == pytest.approx(
        path.var(axis=0).sum() / classic.parameters.var(axis=0).sum()
    )


@pytest.mark.parametrize("step", [100, 3000])
def test_the_path_is_drawn_as_far_as_it_has_come_and_is_called_a_projection(classic, step):
    seen, land = Seen(classic, "landscape", step), surface([classic])
    plot, path = seen.plots["landscape"], land.paths[0][classic.parameter_iterations <= step]
    drawn = seen.one("path").points
    assert drawn == pytest.approx(np.c_[plot.across(path[:, 0]), plot.down(path[:, 1])])
    assert (seen.one("start").points == drawn[0]).all() and (
        seen.one("marker").points == drawn[-1]
    ).all()
    assert "projected" in " ".join(seen.texts) and f"{land.share:.0%}" in " ".join(seen.texts)
    assert number(seen.one("highest loss").text.split()[-1]) > 193
    assert depth(seen, drawn[0]) <= 1 and (step < 3000 or depth(seen, drawn[-1]) >= 7)
    assert seen.y(seen.one("fit").points, "fit") == pytest.approx(
        classic.predict(classic.grid, step)
    )


@pytest.mark.parametrize("offset", [0, 2000])
def test_a_line_has_its_true_surface_in_the_datas_units(offset):
    x = offset + np.arange(30.0)
    y = 3 * (x - offset) + 10 * np.sin(x)
    run = animate.train(x, y, hidden=0)
    land = surface([run])
    errors = land.across[..., None] * x + land.up[..., None] - y
    assert land.loss == pytest.approx((errors**2).sum(axis=-1), rel=1e-6)
    for step in (run.shown[3], run.shown[-1]):
        seen = Seen(run, "landscape", step)
        ((slope, intercept),) = run.layers(step)
        place = seen.values(seen.one("marker").points, "landscape")[0]
        assert place == pytest.approx((slope.item(), intercept.item()), rel=1e-6)
    assert seen.values(seen.one("lowest").points, "landscape")[0] == pytest.approx(
        np.polyfit(x, y, 1)
    )
    assert depth(seen, seen.one("lowest").points[0]) == 9 > depth(seen, seen.one("start").points[0])
    assert (seen.all("x label")[-1].text, seen.one("y label").text) == ("slope", "intercept")
    assert seen.all("equation") and seen.all("errors") and len(seen.one("steps").points) > 2


@pytest.mark.parametrize("step", [0, 200])
def test_optimizers_race_on_one_surface(step):
    runs = animate.train(function="2*x+1", hidden=0, compare="optimizer=sgd,momentum,adam")
    step = next(iter(runs.values())).shown[5] if step == 0 else step
    seen = Seen(runs, "landscape", step)
    for (label, run), name in zip(runs.items(), ["gradient descent", "momentum", "Adam"]):
        ((slope, intercept),) = run.layers(step)
        path = seen.one("path", run=label)
        assert seen.values(path.points, "landscape")[-1] == pytest.approx(
            (slope.item(), intercept.item())
        )
        assert (
            path.stroke
            == seen.one("legend sample", name).stroke
            == seen.one("loss", run=label).stroke
        )


def test_only_runs_with_the_same_start_share_a_surface():
    shared = Seen(animate.train(iterations=30, hidden=3, compare="optimizer=sgd,adam"), "landscape")
    apart = Seen(animate.train(iterations=30, hidden=3, compare="seed=1,2"), "landscape")
    assert (len(shared.all("start")), len(apart.all("start"))) == (1, 2)


def test_a_path_that_climbs_is_not_said_to_go_down(compared):
    assert "down" not in footage(compared["0.5"], "landscape").title


@pytest.mark.parametrize("size", ["blog", "square"])
def test_ten_long_class_names_leave_room_for_the_pictures(size):
    x = np.random.default_rng(0).normal(size=(100, 2))
    names = [f"The species that was found on island number {n % 10}" for n in range(100)]
    seen = Seen(animate.train(x, names, iterations=5), "landscape", size=size)
    check_text(seen.canvas, len(seen.footage) - 1)
