from pathlib import Path

import numpy as np
import pytest

import animate
from animate.data.formula import evaluate

X = np.linspace(0.5, 3, 7)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("x*sin(x)", X * np.sin(X)),
        ("-x^2 + pi", np.pi - X**2),
        ("y = abs(x - 1)", abs(X - 1)),
        ("(1 < x < 2) - (x > 2)", ((X > 1) & (X < 2)) - 1.0 * (X > 2)),
        ("x if x > 1 else 0", X * (X > 1)),
        ("step", X >= 1.75),
        ("3", 3 + 0 * X),
    ],
)
def test_formulas(formula, expected):
    assert np.allclose(evaluate(formula, X, (0.5, 3)), expected)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("log(x)", "at x = 0"),
        ("tan(x)", "not finite at x = (1.571|4.712)"),
        ("9**9**9", "not finite"),
        ("2x", "Write every"),
        ("x1 / (x2 - 1.234)", "not finite at .*x2 = 1.234"),
        ("x + x2", "either x, or x1 and x2"),
        ("sinus(x)", "'sinus' is not known"),
        ("open('made', 'w')", "Cannot read"),
        ("x.__class__", "Cannot read"),
        ("[1] * 10**10", "Cannot read"),
        ("'a' * 9", "Cannot read"),
    ],
)
def test_bad_formulas(formula, cause):
    with pytest.raises(animate.AnimateError, match=cause):
        animate.train(function=formula)
    assert not Path("made").exists()


def test_range_samples_and_noise():
    run = animate.train(function="x^2", range=(-2, 1), samples=500, noise=0.3, iterations=1)
    assert (len(run.x), *run.grid[[0, -1]]) == (500, -2, 1)
    assert np.std(run.y - run.x**2) == pytest.approx(0.3, rel=0.1)
    assert np.allclose(run.truth, run.grid**2)


def test_a_surface():
    data = animate.train(function="z = x1*sin(x2)", range=(-2, 2), noise=0, iterations=1).data
    assert [each.name for each in data.inputs] == ["x1", "x2"] and data.classes is None
    assert np.allclose(data.y, data.x[:, 0] * np.sin(data.x[:, 1]))
