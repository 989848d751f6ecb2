"""Points drawn around a formula. simpleeval walks the formula's tree; nothing is executed."""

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
from animate.data.options import DataOptions
from animate.data.points import Points
from animate.errors import AnimateError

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
    low, high = options.range
    curve = functools.partial(evaluate, options.function, span=options.range)
    _check_finite(options.function, curve, np.linspace(low, high, 1201))
    x = random.uniform(low, high, options.samples)
    y = _check_finite(options.function, curve, x) + random.normal(0, options.noise, len(x))
    return Points(x, y, truth=curve, noise=options.noise, span=options.range)


def evaluate(formula: str, x: Floats, span: tuple[float, float]) -> Floats:
    source = unicodedata.normalize("NFKC", formula.replace("²", "^2").replace("³", "^3"))
    for typed, meant in {"^": "**", "−": "-", "×": "*", "π": "pi"}.items():
        source = source.replace(typed, meant)
    source = re.sub(r"^\s*(y|f\(x\))\s*=(?!=)|\b(np|numpy|math)\.", "", source).strip()
    if source in SHAPES:
        return SHAPES[source]((x - span[0]) / (span[1] - span[0]))
    with np.errstate(all="ignore"):
        return np.broadcast_to(np.asarray(_walk(formula, source, x), np.float64), x.shape)


def _walk(formula: str, source: str, x: Floats) -> Any:
    import simpleeval

    names = {"x": x, "pi": np.float64(np.pi), "e": np.float64(np.e)}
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
        problem = f"{unknown!r} is not known. Use x, pi, e and {', '.join(FUNCTIONS)}"
    except (simpleeval.InvalidExpression, SyntaxError, TypeError, ValueError, KeyError):
        problem = 'it is not plain arithmetic in x. Write every *, as in "2*x*sin(x) + x^2"'
    raise AnimateError(f"Cannot read the formula {formula!r}: {problem}.")


def _check_finite(formula: str, curve: Callable[[Floats], Floats], x: Floats) -> Floats:
    y = curve(x)
    bad = x[~(np.abs(y) < limits.MAGNITUDE)]
    if not len(bad):
        bad = _poles(curve, x, y)
    if len(bad):
        low, high = (f"{round(end, 12):.4g}" for end in (bad.min(), bad.max()))
        where = f"at x = {low}" if low == high else f"at places from x = {low} to {high}"
        raise AnimateError(
            f"The formula {formula!r} is not finite {where}. "
            "Change it, or choose a --range that avoids this."
        )
    return y


def _poles(curve: Callable[[Floats], Floats], x: Floats, y: Floats) -> Floats:
    """A pole between two x, as tan has: the largest value grows without end on zooming in."""
    step = np.ptp(x) / len(x)
    place, heights = x[np.abs(y).argmax()], []
    for _ in range(8):
        near = np.clip(place + step * np.linspace(-1, 1, 41), x.min(), x.max())
        values = np.nan_to_num(np.abs(curve(near)), posinf=np.inf)  # a 0/0 is no pole
        place, step = near[values.argmax()], step / 20
        heights.append(values.max())
    return np.array([place] if heights[-1] > 1e4 * np.abs(y).max() > 0 else [])
