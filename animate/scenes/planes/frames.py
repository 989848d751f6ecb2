"""The axes of a run's inputs, and a plot that spends little room on them."""

from dataclasses import replace

import numpy as np

from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.lettering import LABEL, Lettering
from animate.marks.plot import Plot
from animate.model.data import Variable
from animate.model.run import Run
from animate.style.look import Look
from animate.style.themes import Theme

_SHORT = 24  # a name no wider than this stands at the end of its axis
_ROOMY = 230  # the height of a brief panel that can spare two lines for long names
_INDENT = 36  # the usual room for the ticks at the left


def scaled(axis: Axis, variable: Variable) -> Axis:
    if variable.scale == "log":
        return replace(axis, kind="log")
    return replace(axis, kind="dates") if variable.dates else axis


def limited(axis: Axis, ends: tuple[float, float] | None) -> Axis:
    """With the ends that --xlim or --ylim gives."""
    return axis if ends is None else replace(axis, low=ends[0], high=ends[1])


def input_axes(run: Run, look: Look) -> dict[str, Axis]:
    """Of the first input as "x", and of the second as "y". There are none for more inputs."""
    axes = {}
    for at, (name, positions) in enumerate(zip("xy", run.probes.axes)):
        axis = scaled(Axis(float(positions[0]), float(positions[-1])), run.data.inputs[at])
        if len(run.probes.axes) == 1 and run.scaling is not None:
            axis = _widened(axis, 0.04)
        values = run.data.x[run.marked, at]
        whole = len(values) and not (values % 1).any()
        if whole and axis.kind == "linear" and 1 <= axis.high - axis.low < 6:
            axis = replace(axis, kind="whole")  # a truth table has nothing at 0.5
        axes[name] = limited(axis, (look.xlim, look.ylim)[at])
    return axes


def _widened(axis: Axis, margin: float) -> Axis:
    if axis.kind == "log":
        factor = (axis.high / axis.low) ** margin
        return replace(axis, low=axis.low / factor, high=axis.high * factor)
    pad = margin * (axis.high - axis.low)
    return replace(axis, low=axis.low - pad, high=axis.high + pad)


def labels(look: Look, x: str, y: str) -> tuple[str, str]:
    """The names of two axes, unless the user has others."""
    return (
        look.called(x) if look.xlabel is None else look.xlabel,
        look.called(y) if look.ylabel is None else look.ylabel,
    )


def aspects(run: Run) -> tuple[float, float]:
    """The least and the most width / height of a plane.

    Only a built-in dataset is known to have both inputs in one unit, so that a circle is round.
    """
    if "--dataset" not in (run.about.arguments or ()):
        return 0.85, 1.5
    across, up = np.ptp(run.data.x, axis=0)
    return (1, 1.6) if across > 1.3 * up else (1, 1)


def framed(
    box: Box,
    theme: Theme,
    axes: tuple[Axis, Axis],
    names: tuple[str, str],
    shapes: tuple[float, float] = (0, np.inf),
    full: bool = True,
) -> tuple[Plot, list[Mark]]:
    """A plot in the middle of the box's top, whose width / height is within `shapes`; its axes.

    A short name stands at the end of its axis. Without `full`, a small plot has no long ones.
    """
    letter = Lettering(theme)
    short = [name if letter.width(name, LABEL) <= _SHORT else "" for name in names]
    long = [name if name != brief else "" for name, brief in zip(names, short)]
    if not full and box.height < _ROOMY:
        long = ["", ""]
    size = LABEL if full else 14
    if short[0]:
        box = box.inset(right=max(0, letter.width(short[0], size) - 4))
    if short[1]:
        box = box.inset(top=size - 7)

    plot = _shaped(box, theme, axes, long, shapes)
    area, marks = plot.area, plot.axes
    if short[0]:
        name = letter(short[0], area.right + 4, area.bottom - size / 2 + 1, size)
        marks.append(name.meaning("x label"))
    if short[1]:
        marks.append(letter(short[1], area.left, area.top - size / 2 - 1, size).meaning("y label"))
    return plot, marks


def _shaped(
    box: Box, theme: Theme, axes: tuple[Axis, Axis], names: list[str], shapes: tuple[float, float]
) -> Plot:
    largest = Plot(box, theme, *axes, *names, indent=_INDENT)
    area, (narrowest, widest) = largest.area, shapes
    width = min(area.width, widest * area.height)
    height = min(area.height, width / narrowest) if narrowest else area.height
    # The area is placed without regard to the ticks, so that a change of unit does not move it.
    spare = area.right - box.left - _INDENT - width
    right = min(area.right, max(area.right - spare / 2, area.left + width))
    snug = box.inset(right - width - area.left, 0, area.right - right, area.height - height)
    return Plot(snug, theme, *axes, *names, indent=largest.indent, span=box)


def bare(area: Box, theme: Theme, x: Axis, y: Axis) -> Plot:
    """A plot that is all area."""
    return Plot(area.inset(0, -8, -8, -8), theme, x, y, xticks=False, yticks=False)
