import re

import numpy as np
import pytest

import animate
from animate.options import flag
from animate.training import experiment


def test_compared_runs_share_their_data_and_start():
    for options in ({}, {"dataset": "moons", "hidden": 3}):
        runs = animate.train(compare={"activation": ["sigmoid", "relu"]}, iterations=50, **options)
        one, other = runs.values()
        assert np.array_equal(one.x, other.x) and np.array_equal(one.y, other.y)
        assert np.array_equal(one.layers(0)[0][0], other.layers(0)[0][0])
        assert one.final_loss != other.final_loss


def test_one_diverged_run_does_not_stop_the_others(compared):
    assert [run.diverged is None for run in compared.values()] == [True, True, False]
    assert compared["0.002"].iterations[-1] == 60


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": 1},
        {"learning_rate": 1e300},
        {"learning_rate": 5, "hidden": 0},
        {"learning_rate": 1e4, "optimizer": "adam"},
        {"learning_rate": 1, "optimizer": "sgd", "activation": "relu", "dataset": "moons"},
        {"l2": 1e6, "optimizer": "sgd"},
    ],
    ids=str,
)
def test_the_rate_that_is_advised_after_a_divergence_works(options):
    with pytest.raises(animate.AnimateError, match=r"diverged at iteration \d+") as refusal:
        animate.train(**options, iterations=500)
    rate = re.search(r"--learning-rate (\S+),", str(refusal.value))[1]
    run = animate.train(**{**options, "learning_rate": rate}, iterations=500)
    assert run.final_loss < run.loss[0] and run.loss.max() <= 3 * run.loss[0]


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ({"samples": 2_000_000, "hidden": 1000}, "snapshots"),
        ({"samples": 200_000, "hidden": "1000,1000"}, "snapshots"),
        ({"samples": 1000, "hidden": 1000, "iterations": 2_000_000}, "iterations"),
        ({"samples": 100_000, "hidden": 1000, "batch": 100_000, "iterations": 10}, "batch"),
        ({"every": 1, "iterations": 100_000}, "every"),
    ],
    ids=str,
)
def test_too_much_work_is_refused_untrained_and_the_advice_is_accepted(options, name):
    with pytest.raises(animate.AnimateError) as refusal:
        experiment.plan(None, options)
    advised = re.search(rf"{flag(name)} (\d+) or", str(refusal.value))[1]
    experiment.plan(None, {**options, name: int(advised)})


def test_an_iteration_past_the_end_is_refused_untrained():
    with pytest.raises(animate.AnimateError, match="3,001 is past the end"):
        experiment.plan(None, {"at": [3001]})


def test_scoring_shows_its_progress():
    stages = set()
    experiment.conduct(None, {"iterations": 20}, lambda stage, done: stages.add(stage))
    assert stages == {"training", "scoring"}
