"""The upright lines that stand for errors."""

from animate.arrays import Floats
from animate.marks.kinds import Shape
from animate.marks.plot import Plot
from animate.style.look import Look


def error_lines(plot: Plot, x: Floats, ends: Floats, look: Look) -> Shape:
    """A line at each x (N,), between two values of y (N, 2). Many are drawn faintly."""
    width, alpha = (1.6, 1.0) if len(x) <= 150 else (1.0, 0.4)
    return plot.line(x[:, None], ends, look.ink(plot.theme.accent(2), "error"), width, alpha=alpha)
