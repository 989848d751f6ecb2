import numpy as np
import pytest

import animate


def steps(run, iterations):
    """Each as a share of the path that the prediction travels."""
    places = run.grid if run.x.ndim == 1 else run.x
    curves = [run.predict(places, each).ravel() for each in iterations]
    lengths = np.linalg.norm(np.diff(curves, axis=0), axis=1)
    return lengths / lengths.sum()


@pytest.mark.parametrize(
    "options",
    [{"function": "x"}, {"function": "step"}, {"function": "sin(4*x)"}, {"dataset": "moons"}],
    ids=str,
)
def test_the_default_moves_in_small_steps(options):
    run = animate.train(**options)
    assert run.iterations.tolist() == list(range(0, 3001, 100))
    assert steps(run, run.iterations).max() <= 0.25
    assert steps(run, run.shown).max() <= 0.12


def test_the_classic_run_jumps_only_where_one_update_does(classic):
    long = steps(classic, classic.shown) > 0.12
    assert classic.shown[1:][long].tolist() == [1, 2]


def test_in_between_states_are_real_and_are_saved(classic):
    classic.save("run.npz")
    saved, every = animate.load("run.npz"), animate.train(every=1, iterations=100)
    early = saved.shown[saved.shown < 100]
    assert len(early) > 10
    for iteration in early:
        assert np.array_equal(saved.state(iteration).grid, every.state(iteration).grid)


def test_every_gives_exactly_its_snapshots():
    run = animate.train(every=100, iterations=250)
    assert run.shown.tolist() == run.iterations.tolist() == [0, 100, 200, 250]


@pytest.mark.parametrize("options", [{}, {"dataset": "moons"}, {"hidden": 0}], ids=str)
def test_a_short_run_still_moves(options):
    run = animate.train(iterations=200, **options)
    assert run.iterations.tolist() == [0, 100, 200] and len(run.shown) > 24


def test_a_still_is_recorded_and_changes_nothing_else():
    plain, asked = animate.train(iterations=300), animate.train(iterations=300, at=[277])
    assert asked.shown.tolist() == sorted([*plain.shown, 277])
    assert asked.state(277).loss == pytest.approx(plain.loss[277])


def test_pace_change_takes_small_real_steps():
    run = animate.train(pace="change")
    assert len(run.iterations) == 80 and (run.iterations <= 100).sum() > 25
    assert (steps(run, run.iterations)[np.diff(run.iterations) > 1] <= 0.05).all()


@pytest.mark.parametrize("pace", ["even", "change"])
def test_compared_runs_share_their_moments(pace):
    runs = animate.train(function="x*x", compare="optimizer=sgd,adam", iterations=400, pace=pace)
    one, other = runs.values()
    assert one.shown.tolist() == other.shown.tolist() and len(one.shown) > 24
