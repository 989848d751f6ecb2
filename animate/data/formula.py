"""Points drawn around a formula. simpleeval walks the formula's tree; nothing is executed."""

from __future__ import annotations

import ast
import functools
import operator
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.data.options import CURVE_SAMPLES, NOISE, DataOptions
from animate.data.points import Points
from animate.errors import AnimateError
from animate.model.data import Data, Variable

SURFACE_SAMPLES = 300

# Shapes that a bare name stands for. They are laid over the range, on which u runs from 0 to 1.
SHAPES: dict[str, Callable[[Floats], Floats]] = {
    "sine": lambda u: np.sin(2 * np.pi * u),
    "step": lambda u: 1.0 * (u >= 0.5),
    "bump": lambda u: np.exp(-(((u - 0.5) / 0.1) ** 2)),
    "ramp": lambda u: np.maximum(0, 2 * u - 1),
    "wave": lambda u: np.sin(6 * np.pi * u),
}

_NUMPY = (
    "sin cos tan sinh cosh tanh arcsin arccos arctan exp log log2 log10 sqrt abs sign floor ceil"
)


def _of_one(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda x: function(x)


# The lambdas fix the argument counts: numpy would take one more argument as a place to write.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: _of_one(getattr(np, name)) for name in _NUMPY.split()},
    "asin": lambda x: np.arcsin(x),
    "acos": lambda x: np.arccos(x),
    "atan": lambda x: np.arctan(x),
    "ln": lambda x: np.log(x),
    "round": lambda x: np.round(x),
    "sinc": lambda x: np.sinc(x / np.pi),
    "pow": lambda x, power: np.power(x, power),
    "min": lambda first, *rest: functools.reduce(np.minimum, rest, first),
    "max": lambda first, *rest: functools.reduce(np.maximum, rest, first),
    "where": lambda test, then, otherwise: np.where(test, then, otherwise),
    "step": lambda x: 1.0 * (x >= 0),
    "bump": lambda x: np.exp(-(x**2)),
    "relu": lambda x: np.maximum(x, 0),
    "sigmoid": lambda x: (1 + np.tanh(x / 2)) / 2,
}

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


def sample(options: DataOptions, random: np.random.RandomState) -> Points:
    """Draw x and then the noise, in the tutorial's order."""
    formula, (low, high) = options.function, options.range
    names = _inputs(formula)
    samples = options.samples or (CURVE_SAMPLES if len(names) == 1 else SURFACE_SAMPLES)
    noise = NOISE if options.noise is None else options.noise
    truth = functools.partial(evaluate, formula, span=options.range)

    across = np.linspace(low, high, 1201 if len(names) == 1 else 121)
    lattice = np.stack(np.meshgrid(*[across] * len(names)), axis=-1).reshape(-1, len(names))
    _check_finite(formula, truth, lattice)
    if options.xscale != "log":
        x = random.uniform(low, high, (samples, len(names)))
    elif low > 0:
        x = np.exp(random.uniform(np.log(low), np.log(high), (samples, len(names))))
    else:
        raise AnimateError("--xscale log needs a --range above zero, such as --range 0.01 100.")
    y = _check_finite(formula, truth, x) + random.normal(0, noise, samples)
    if options.task == "classify":
        raise AnimateError(
            "A formula gives numbers to predict. Leave out --task classify, or use --dataset."
        )
    data = Data(x, y, tuple(map(Variable, names)), Variable("y"), noise=noise)
    return Points(data, truth, options.range)


def evaluate(formula: str, x: Floats, span: tuple[float, float]) -> Floats:
    """The formula at points (N, D), or (N,) for one input."""
    source, columns = _source(formula), x.reshape(len(x), -1).T
    if source in SHAPES:
        return SHAPES[source]((columns[0] - span[0]) / (span[1] - span[0]))
    with np.errstate(all="ignore"):
        y = _walk(formula, source, dict(zip(_inputs(formula), columns)))
    return np.broadcast_to(np.asarray(y, np.float64), len(x))


def _source(formula: str) -> str:
    """The formula as Python would spell it."""
    source = unicodedata.normalize("NFKC", formula.replace("²", "^2").replace("³", "^3"))
    for typed, meant in {"^": "**", "−": "-", "×": "*", "π": "pi"}.items():
        source = source.replace(typed, meant)
    return re.sub(r"^\s*([yz]|f\([x12, ]+\))\s*=(?!=)|\b(np|numpy|math)\.", "", source).strip()


def _inputs(formula: str) -> tuple[str, ...]:
    return ("x1", "x2") if re.search(r"\bx[12]\b", _source(formula)) else ("x",)


def _walk(formula: str, source: str, inputs: dict[str, Floats]) -> Any:
    import simpleeval

    names = {**inputs, "pi": np.float64(np.pi), "e": np.float64(np.e)}
    walker = simpleeval.SimpleEval(_OPERATORS, FUNCTIONS, names)
    visit = walker._eval

    def compare(node: ast.Compare) -> Any:
        sides = [visit(side) for side in (node.left, *node.comparators)]
        tests = (_OPERATORS[type(op)](a, b) for op, a, b in zip(node.ops, sides, sides[1:]))
        return 1.0 * functools.reduce(np.logical_and, tests)

    def join(node: ast.BoolOp) -> Any:
        both = np.logical_and if isinstance(node.op, ast.And) else np.logical_or
        return 1.0 * functools.reduce(both, map(visit, node.values))

    # Arithmetic alone is allowed. It is all in floats, so 9**9**9 is infinity at once, and
    # tests apply to each x in turn.
    walker.nodes = {
        **{kind: walker.nodes[kind] for kind in (ast.Name, ast.UnaryOp, ast.BinOp, ast.Call)},
        ast.Constant: lambda node: np.float64(node.value + 0.0),
        ast.Compare: compare,
        ast.BoolOp: join,
        ast.IfExp: lambda node: np.where(visit(node.test), visit(node.body), visit(node.orelse)),
    }
    try:
        return 1.0 * walker.eval(source, ast.parse(source, mode="eval").body)
    except (simpleeval.NameNotDefined, simpleeval.FunctionNotDefined) as error:
        unknown = getattr(error, "func_name", None) or error.name
        problem = (
            f"{unknown!r} is not known. Use either x, or x1 and x2, "
            f"with pi, e and {', '.join(FUNCTIONS)}"
        )
    except (simpleeval.InvalidExpression, SyntaxError, TypeError, ValueError, KeyError):
        problem = 'it is not plain arithmetic in x. Write every *, as in "2*x*sin(x) + x^2"'
    raise AnimateError(f"Cannot read the formula {formula!r}: {problem}.")


def _check_finite(formula: str, truth: Callable[[Floats], Floats], x: Floats) -> Floats:
    y = truth(x)
    bad = x[~(np.abs(y) < limits.MAGNITUDE)]
    if not len(bad):
        bad = _poles(truth, x, y)
    if len(bad):
        places = []
        for name, values in zip(_inputs(formula), bad.T):
            low, high = (f"{round(end, 12):.4g}" for end in (values.min(), values.max()))
            places.append(f"{name} = {low}" if low == high else f"{name} = {low} to {high}")
        raise AnimateError(
            f"The formula {formula!r} is not finite at {', '.join(places)}. "
            "Change it, or choose a --range that avoids this."
        )
    return y


def _poles(truth: Callable[[Floats], Floats], x: Floats, y: Floats) -> Floats:
    """A pole between the points, as tan has: the largest value grows without end on zooming in."""
    inputs = x.shape[1]
    around = np.stack(np.meshgrid(*[np.linspace(-1, 1, 41)] * inputs), axis=-1).reshape(-1, inputs)
    place, step = x[np.abs(y).argmax()], np.ptp(x) / len(x) ** (1 / inputs)
    for _ in range(8):
        near = np.clip(place + step * around, x.min(), x.max())
        values = np.nan_to_num(np.abs(truth(near)), posinf=np.inf)  # a 0/0 is no pole
        place, step = near[values.argmax()], step / 20
    return np.array([place] if values.max() > 1e4 * np.abs(y).max() > 0 else [])
