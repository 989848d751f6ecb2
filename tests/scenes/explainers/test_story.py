"""The story's pictures are the run's, and its captions say what is so."""

import numpy as np
import pytest
from seen import lines, number

import animate
from animate.style.numbers import figure, share

CURVES = ["classic", "two units", "wide", "deep", "millions", "log", "recorded", "line"]


def counter(seen, position):
    return {mark.key: mark.text for mark in seen.marks(position, "reading")}


def test_the_default_is_about_a_minute_in_seven_stages_and_a_small_gif(classic, stages, tmp_path):
    seen = stages(classic, "story")
    assert seen.names == ["data", "one", "many", "sum", "error", "learning", "result"]
    assert 50 < sum(seen.clip.durations) < 70 and len(seen.clip) < 400
    assert animate.render(classic, "story").save(tmp_path / "story.gif").stat().st_size < 5e6


def reader(seen, position, run):
    """From heights in a frame to values of y, by the data's own points. The view may be moving."""
    places = seen.marks(position, "points")[0].points
    line = np.polyfit(places[:, 1], run.y, 1)
    return lambda marked: np.polyval(line, marked[..., 1])


@pytest.mark.parametrize("name", CURVES)
def test_where_the_counter_shows_an_iteration_the_frame_is_that_state(runs, stages, name):
    run = runs(name)
    seen, slack = stages(run, "story"), 1e-6 * np.ptp(run.y)
    for position in [*seen.positions("learning")[::5], seen.positions("error")[-1]]:
        step, y = int(number(counter(seen, position)["iteration"])), reader(seen, position, run)
        curve = seen.marks(position, "fit")[0].points
        assert y(curve) == pytest.approx(run.predict(run.grid, step), abs=slack)
        sticks = lines(seen.marks(position, "errors")[0])
        assert seen.values(sticks[:, 0])[0] == pytest.approx(run.x)
        assert pytest.approx(np.array([run.y, run.predict(run.x, step)]), abs=slack) == y(sticks).T
        for mark in seen.marks(position, "weight"):
            weight = run.layers(step)[-1][0][mark.key.number, 0]
            assert number(mark.text) == pytest.approx(weight, rel=0.35, abs=0.051)
    curve = seen.marks("result", "fit")[0].points
    assert seen.values(curve)[1] == pytest.approx(run.predict(run.grid), abs=slack)
    assert not seen.marks("result", "errors")


def test_no_iteration_is_shown_before_the_sum_is_whole(run, stages):
    seen = stages(run, "story")
    start = seen.positions("error")[0]
    assert not any(counter(seen, position) for position in range(0, start, 9))
    steps = [number(counter(seen, at)["iteration"]) for at in seen.positions("learning")]
    assert steps == sorted(set(steps)) and (steps[0], steps[-1]) == (0, run.shown[-1])


def test_the_tiles_are_the_units_before_and_after_training(runs, stages):
    run = runs("classic")
    seen = stages(run, "story")
    for name, step, count in (("one", 0, 1), ("many", 0, 20), ("sum", 0, 20), ("result", None, 20)):
        (w, b), _ = run.layers(step)
        tiles = {mark.key: mark.points for mark in seen.marks(name, "tile")}
        curves = seen.marks(name, "unit curve")
        assert len(curves) == len(tiles) == count
        for curve in curves:
            (left, top), (right, bottom) = (
                tiles[curve.key].min(axis=0),
                tiles[curve.key].max(axis=0),
            )
            x = np.interp(curve.points[:, 0], (left, right), (seen.plot.x.low, seen.plot.x.high))
            heights = ((bottom - curve.points[:, 1]) / (bottom - top) - 0.08) / 0.84
            unit = curve.key.number
            assert heights == pytest.approx(1 / (1 + np.exp(-w[0, unit] * x - b[unit])), abs=1e-6)
    assert not seen.marks("many", "weight") and len(seen.marks("sum", "weight")) == 20


@pytest.mark.parametrize("name", ["classic", "millions", "log"])
def test_the_lone_neuron_is_as_close_as_stretching_and_shifting_bring_it(runs, stages, name):
    run = runs(name)
    seen = stages(run, "story")
    unit, state = seen.marks("one", "tile")[0].key.number, run.state(0)
    best = np.polyfit(state.hidden[:, unit], run.y, 1)
    _, y = seen.values(seen.marks("one", "one neuron")[0].points)
    assert y == pytest.approx(np.polyval(best, state.units.activations[unit]))


def test_the_sum_starts_level_and_takes_in_the_units_one_after_another(runs, stages):
    run = runs("classic")
    seen = stages(run, "story")
    frames = [at for at in seen.positions("sum") if seen.marks(at, "fit")]
    sums = np.array([reader(seen, at, run)(seen.marks(at, "fit")[0].points) for at in frames])
    assert np.ptp(sums[0]) < 1e-9 and sums[-1] == pytest.approx(run.predict(run.grid, 0))
    assert np.abs(np.diff(sums, axis=0)).max() < 0.4 * np.ptp(sums[-1])
    assert max(len(seen.marks(at, "flying")) for at in frames) > 3
    assert not seen.marks("sum", "flying")
    # Once the first three are in, and before the last come, the sum is neither start nor end.
    assert min(np.abs(sums[len(sums) // 2] - each).max() for each in sums[[0, -1]]) > 0.05


@pytest.mark.parametrize("name", ["classic", "moons", "ten classes"])
def test_the_points_move_and_are_never_cut(runs, stages, name):
    seen = stages(runs(name), "story")
    frames = range(seen.positions("many")[-1] + 20)
    dots = [[m.points for m in seen.marks(at) if m.role in ("point", "points")] for at in frames]
    places = np.array([np.concatenate(each) for each in dots])
    assert np.abs(np.diff(places, axis=0)).max() < 40 < np.abs(places[-1] - places[0]).max()


@pytest.mark.parametrize("name", ["moons", "three classes"])
def test_the_boundary_and_the_rings_are_the_runs(runs, stages, name):
    run = runs(name)
    seen = stages(run, "story")
    x, y = run.data.x, run.y
    if run.holdout_x is not None:
        x, y = np.concatenate([x, run.holdout_x]), np.concatenate([y, run.holdout_y])
    for stage, step in (("error", 0), ("result", None)):
        wrong = x[run.predict(x, step).argmax(axis=1) != y]
        rings = np.column_stack(seen.values(seen.marks(stage, "wrong")[0].points))
        assert rings == pytest.approx(wrong)
    edge = np.column_stack(seen.values(seen.marks("result", "boundary")[0].points))
    likeliest = np.sort(run.predict(edge), axis=1)
    assert likeliest[:, -1] == pytest.approx(likeliest[:, -2], abs=0.03)
    assert not seen.marks("sum", "wrong") and not seen.marks("many", "region")
    assert "boundary" not in [mark.text for mark in seen.marks("one", "legend")]


def test_a_neurons_line_is_laid_at_its_own_place_among_the_points(runs, stages):
    run = runs("moons")
    seen = stages(run, "story")
    line = max(seen.marks("one", "unit line"), key=lambda mark: np.nanmax(mark.points[:, 0]))
    ((w, b), _), (unit,) = run.layers(0), line.key
    sums = np.column_stack(seen.values(lines(line)[0])) @ w[:, unit.number] + b[unit.number]
    assert sums == pytest.approx(0, abs=1e-6)


def test_with_many_inputs_nothing_is_predicted_before_there_is_a_model(runs, stages):
    seen = stages(runs("ten classes"), "story")
    assert not seen.marks("data", "region") and len(seen.marks("error", "region")) == 10


def test_the_captions_numbers_are_the_runs(runs, stages):
    run = runs("classic")
    seen, first, last = stages(run, "story"), figure(run.fit_loss[0]), figure(run.final_loss)
    assert "40 data points" in seen.caption("data") and "has 20 neurons" in seen.caption("many")
    assert seen.caption("error").endswith(f"loss: {first}.")
    assert f"By iteration 120 the loss went from {first} to {last}." in seen.caption("result")

    run = runs("moons")
    seen = stages(run, "story")
    assert f"loss, {figure(run.fit_loss[0])}," in seen.caption("error")
    assert f"never saw, it gets {share(run.state().holdout_accuracy)}" in seen.caption("result")

    run = runs("three classes")
    assert f"gets {share(run.accuracy[-1])}" in stages(run, "story").caption("result")


def test_the_captions_do_not_claim_what_did_not_happen(runs, stages):
    assert f"blew up, at iteration {runs('diverged').diverged}" in stages(
        runs("diverged"), "story"
    ).caption("result")
    assert "simple" not in stages(runs("deep"), "story").caption("one")
    assert "Square" not in stages(runs("recorded"), "story").caption("error")  # its loss is a mean
    assert "fit" not in stages(animate.train(iterations=1), "story").caption("result")
    wide = stages(runs("wide"), "story")
    assert f"{len(wide.marks('many', 'tile'))} of 500" in wide.marks("many", "heading")[0].text


def test_a_model_whose_insides_are_unknown_has_a_shorter_story(stages):
    x, slope = np.linspace(0, 1, 9), [0.0]
    recorder = animate.Recorder(x, 2 * x, lambda x: slope[0] * x)
    for _ in range(20):
        slope[0] += 0.1
        recorder.step()
    seen = stages(recorder.run, "story")
    assert seen.names == ["data", "guess", "error", "learning", "result"]
    x, y = seen.values(seen.marks("result", "fit")[0].points)
    assert y == pytest.approx(2 * x) and "weight" not in seen.caption("learning")


def test_faint_curves_are_iterations_that_have_passed(runs, stages):
    run = runs("classic")
    seen = stages(run, "story")
    for position in seen.positions("learning")[::4]:
        now, y = seen.clip.frames[position].moment.step, reader(seen, position, run)
        for mark in seen.marks(position, "earlier"):
            assert mark.key < now
            assert y(mark.points) == pytest.approx(run.predict(run.grid, mark.key))
    assert len(seen.marks("learning", "earlier")) == 4 and "Faint" in seen.caption("learning")
    assert not seen.marks("error", "earlier") and not seen.marks("result", "earlier")


def test_faint_lines_on_a_plane_are_earlier_boundaries(runs, stages):
    run = runs("moons")
    seen = stages(run, "story")
    trail = seen.marks("learning", "earlier")
    assert len({mark.key for mark in trail}) > 1
    for mark in trail:
        edge = np.column_stack(seen.values(mark.points))
        assert run.predict(edge, mark.key)[:, 1] == pytest.approx(0.5, abs=0.03)
    assert "wrong" not in [mark.text for mark in seen.marks("sum", "legend")]
    assert "wrong" in [mark.text for mark in seen.marks("error", "legend")]


def test_with_many_inputs_an_error_runs_from_the_diagonal_to_the_prediction(runs, stages):
    run = runs("many inputs")
    seen = stages(run, "story")
    for stage, step in (("error", 0), ("learning", None)):
        x, y = seen.values(lines(seen.marks(stage, "errors")[0]))
        assert x[:, 0] == pytest.approx(run.y) and y[:, 0] == pytest.approx(run.y)
        assert y[:, 1] == pytest.approx(run.predict(run.x, step))
    assert not seen.marks("learning", "earlier") and "Faint" not in seen.caption("learning")
