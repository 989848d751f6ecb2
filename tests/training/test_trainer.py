import numpy as np
import pytest
from helpers import real_table

import animate
from animate.model.activations import ACTIVATIONS
from animate.training.optimizers import OPTIMIZERS


@pytest.mark.parametrize(
    ("gradient", "losses"),
    [
        ("exact", [193.755612, 2.63629146, 1.69929600, 1.24468879]),
        ("shared-bias", [193.755612, 1.48809591, 0.715217542, 0.575767501]),
    ],
)
def test_the_tutorials_losses(gradient, losses):
    run = animate.train(gradient=gradient)
    assert run.loss[[0, 100, 1000, 3000]] == pytest.approx(losses, abs=1e-6)
    assert run.iterations.tolist() == list(range(0, 3001, 100))


@pytest.mark.parametrize(
    "options", [{}, {"hidden": "6,4", "activation": "relu"}, {"function": "1000+50*x"}]
)
def test_the_units_sum_to_the_fit(options):
    run = animate.train(iterations=250, **options)
    assert np.allclose(
        run.bias[:, None] + np.einsum("th,thg->tg", run.weights, run.activations), run.fit
    )
    assert run.iterations[-1] == 250


@pytest.mark.parametrize(
    "options",
    [
        *({"activation": name} for name in ACTIVATIONS if name != "linear"),
        *({"optimizer": name, "hidden": width} for name in OPTIMIZERS for width in (200, "20,20")),
        {"optimizer": "sgd", "activation": "relu", "batch": 2},
        {"init": "normal", "hidden": 100},
        {"function": "1e6*sin(x/100)", "range": (0, 600)},
        {"samples": 5000},
    ],
    ids=str,
)
def test_defaults_converge(options):
    run = animate.train(**options)
    assert run.final_loss < 0.15 * np.sum((run.y - run.y.mean()) ** 2)


@pytest.mark.parametrize(
    ("name", "certified"),
    [("Thurber", 5642.708), ("Eckerle4", 0.00146359), ("Gauss1", 1315.822), ("Misra1a", 0.124551)],
)
@pytest.mark.parametrize("seed", range(5))
def test_nist_files(name, certified, seed):
    run = animate.train(real_table(f"{name}.dat"), seed=seed)
    assert run.final_loss <= 1.6 * certified
    order = run.x.argsort()
    between = np.interp(run.grid, run.x[order], run.y[order])
    assert np.abs(run.fit[-1] - between).max() < 0.1 * np.ptp(run.y)


LINE = np.linspace(0, 1, 20)


@pytest.mark.parametrize(
    ("x", "y"),
    [(LINE, 0 * LINE + 5), (LINE, 0 * LINE), ([1, 2], [3, -1]), (1e9 + LINE, 1e-9 * (1 + LINE**2))],
)
def test_awkward_scales(x, y):
    run = animate.train(x, y)
    assert np.interp(x, run.grid, run.fit[-1]) == pytest.approx(
        y, abs=0.01 * (np.abs(y).max() or 1)
    )
    curve = (animate.render(run).frame(-1)[70:] == (0x1C, 0x63, 0xD5)).all(axis=2)
    assert curve.any(axis=0).sum() > 500  # it crosses the picture


def test_with_batches_the_final_loss_is_of_all_rows():
    run = animate.train(samples=20_000, iterations=300)
    assert run.settings["batch"] == 512
    error = np.interp(run.x, run.grid, run.fit[-1]) - run.y
    assert run.loss[-1] == run.final_loss == pytest.approx(error @ error, rel=1e-3)


def test_held_out_points_are_apart():
    run = animate.train(holdout=0.25, iterations=300)
    assert (len(run.x), len(run.holdout_x)) == (30, 10) and not set(run.x) & set(run.holdout_x)
    error = np.interp(run.holdout_x, run.grid, run.fit[-1]) - run.holdout_y
    assert run.holdout_loss[-1] == pytest.approx(error @ error, rel=0.01)


def test_l2_shrinks_the_weights():
    loose, tight = animate.train(compare="l2=0,0.1").values()
    sizes = [
        sum(np.sum(weights**2) for weights, _ in run.layers_at(3000)) for run in (loose, tight)
    ]
    assert sizes[1] < 0.5 * sizes[0] and tight.final_loss > loose.final_loss


def test_given_options_win():
    run = animate.train(
        LINE, LINE, optimizer="sgd", learning_rate=0.001, init="normal", iterations=1
    )
    assert [run.settings[name] for name in ("optimizer", "learning_rate", "init")] == [
        "sgd",
        0.001,
        "normal",
    ]


def test_divergence_says_when_and_what_to_change():
    with pytest.raises(
        animate.AnimateError, match=r"diverged at iteration \d+.*--learning-rate 0.1"
    ):
        animate.train(learning_rate=1)


def test_pace_change_takes_small_real_steps():
    run, every = animate.train(pace="change"), animate.train(every=1)
    assert len(run.iterations) == 80 and np.array_equal(run.fit, every.fit[run.iterations])
    steps = np.linalg.norm(np.diff(run.fit, axis=0), axis=1)
    assert (steps[np.diff(run.iterations) > 1] <= 0.05 * steps.sum()).all()
    assert (run.iterations <= 100).sum() > 25


def test_compared_runs_share_their_data_and_start():
    one, other = animate.train(compare={"activation": ["sigmoid", "relu"]}, iterations=50).values()
    assert np.array_equal([one.x, one.y], [other.x, other.y])
    assert np.array_equal(one.parameters[0], other.parameters[0])
    assert one.final_loss != other.final_loss


def test_one_diverged_run_does_not_stop_the_others(compared):
    assert [run.diverged is None for run in compared.values()] == [True, True, False]
    assert compared["0.002"].iterations[-1] == 60
