"""--hidden 0: linear and logistic regression."""

import numpy as np
import pytest
from helpers import optional

import animate
from animate.training.optimizers import OPTIMIZERS

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(0, 10, (60, 3))
NOISE = RANDOM.logistic(size=60)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(("inputs", "offset"), [(1, 0), (1, 2000), (3, 0)])
def test_a_regression_reaches_the_least_squares(inputs, offset, optimizer):
    x, y = X[:, :inputs] + offset, 5 - 3 * X[:, :inputs].sum(axis=1) + NOISE
    run = animate.train(x, y, hidden=0, optimizer=optimizer)
    best, (least,), *_ = np.linalg.lstsq(np.column_stack([x, np.ones(60)]), y, rcond=None)
    ((slopes, _),) = run.layers()
    assert slopes[:, 0] == pytest.approx(best[:-1], rel=0.01)
    assert run.final_loss == pytest.approx(least, rel=0.01)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(("inputs", "edges"), [(1, [5]), (2, [10]), (2, [8, 12])])
def test_a_logistic_regression_reaches_the_likeliest(inputs, edges, optimizer):
    optional("sklearn")
    from sklearn.linear_model import LogisticRegression

    x = X[:, :inputs]
    labels = np.digitize(x.sum(axis=1) + NOISE, edges)
    run = animate.train(x, labels, task="classify", hidden=0, optimizer=optimizer)
    best = LogisticRegression(C=1e9, tol=1e-8, max_iter=1_000).fit(x, labels)
    assert run.predict(x) == pytest.approx(best.predict_proba(x), abs=0.03)


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
def test_the_steps_can_be_told_apart(optimizer):
    run = animate.train(hidden=0, optimizer=optimizer, every=1)
    steps = np.linalg.norm(np.diff(run.parameters, axis=0), axis=1)
    assert steps.max() < 0.12 * steps.sum() and np.sum(steps > 0.01 * steps.sum()) >= 15


def test_a_rate_that_is_named_stays_fixed():
    run = animate.train(hidden=0, learning_rate=0.001, iterations=30, every=1)
    terms = np.column_stack([run.scaling.x(run.data.x), np.ones(40)])
    line = run.parameters[0]
    for _ in range(30):
        line = line - 0.001 * 2 * (terms @ line - run.scaling.y(run.y)) @ terms
    assert run.parameters[-1] == pytest.approx(line)
