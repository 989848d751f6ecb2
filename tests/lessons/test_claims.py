"""What each lesson says is so."""

import numpy as np
import pytest

import animate
from animate.lessons import LESSONS, find
from animate.model.comparison import Comparison
from animate.style.look import Look

COMPARING = [name for name in LESSONS if "compare" in find(name).options]


def holds(name, subject):
    return find(name).holds(find(name).measure(subject))


@pytest.mark.parametrize("name", LESSONS)
def test_the_claim_holds_on_the_default_seed_and_on_most(taught, name):
    others = [holds(name, taught(name, seed=seed, snapshots=2)) for seed in range(2, 6)]
    assert holds(name, taught(name)) and sum(others) >= 3


@pytest.mark.parametrize("name", sorted(set(COMPARING) - {"extrapolation"}))
def test_the_claim_fails_if_the_runs_change_places(taught, name):
    runs = taught(name)
    swapped = Comparison(dict(zip(runs, reversed(list(runs.values())))), runs.key)
    assert not holds(name, swapped)


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("line", {"iterations": 3}),
        ("neuron", {"function": "sin(3*x)"}),
        ("overfitting", {"iterations": 3}),
        ("extrapolation", {"iterations": 1}),
    ],
)
def test_no_answer_is_drawn_from_a_run_that_does_not_bear_it_out(taught, name, given):
    quiz = find(name).quiz(taught(name, **given), Look())
    assert "does not show the usual pattern" in quiz.headline and not quiz.ending.pointers
    assert find(name).reason[0] not in quiz.answer and quiz.finding in quiz.answer


def test_the_best_line_is_the_least_squares_line(taught):
    run = taught("line")
    bottom, _ = find("line").quiz(run, Look()).ending.pointers
    assert (bottom.x, bottom.y) == pytest.approx(np.polyfit(run.x, run.y, 1), abs=0.01)


def test_the_largest_rate_crosses_the_valley_at_every_step_and_lands_higher(taught):
    *_, run = taught("learning-rate").values()
    misses = np.array([np.mean(run.predict(run.x, step) - run.y) for step in range(12)])
    assert (misses[1:] * misses[:-1] < 0).all() and (np.diff(run.loss) > 0).all()
    assert run.diverged and set(range(12)) <= set(run.shown)


def test_the_neurons_step_is_half_way_up_where_the_lesson_points(taught):
    run = taught("neuron")
    (pointer,) = find("neuron").quiz(run, Look()).ending.pointers
    assert pointer.y == pytest.approx(run.predict([-50, 50]).mean(), abs=0.01)


def test_a_line_of_any_direction_fails_on_xor(taught):
    run = taught("xor")["0"]
    angles = np.linspace(0, 2 * np.pi, 720)
    along = (run.x @ [np.cos(angles), np.sin(angles)]).T
    right = ((along[:, None, :] > along[:, :, None]) == run.y).mean(axis=2)
    assert right.max() < 0.8


def test_with_twenty_units_the_seed_decides_which_gradient_wins():
    wins = set()
    for seed in (1, 3):
        exact, shared = animate.train(compare="gradient=exact,shared-bias", seed=seed).values()
        wins.add(exact.final_loss < shared.final_loss)
    assert wins == {True, False}


def test_overfitting_points_at_the_lowest_held_out_loss_and_at_a_training_point(taught):
    run = taught("overfitting")
    turn, noise = find("overfitting").quiz(run, Look()).ending.pointers
    assert (turn.x, turn.y) == (run.holdout_loss.argmin(), run.holdout_loss.min())
    (y,) = run.y[run.x == noise.x]
    assert abs(noise.y - y) < 0.3 * abs(noise.y - np.sin(noise.x))


def test_no_unit_bends_in_the_stretch_that_tail_points_at(taught):
    runs = taught("tail")
    stretch = find("tail").quiz(runs, Look()).ending.pointers[0]
    weights, biases = runs["normal"].layers()[0]
    bends = -biases / weights[0]
    assert stretch.text.endswith(": 0") and stretch.until - stretch.x == pytest.approx(2)
    assert not ((bends > stretch.x) & (bends < stretch.until)).any()


def test_beyond_the_data_sigmoids_level_off_and_relus_run_on_straight(taught):
    sigmoid, relu = (run.predict([8, 9, 10]) for run in taught("extrapolation").values())
    assert np.ptp(sigmoid) < 0.05 and np.ptp(relu) > 0.5 and abs(np.diff(relu, 2)) < 1e-9
