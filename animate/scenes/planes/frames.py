"""The axes of a run's inputs, and a plot that spends little room on them."""

from dataclasses import replace

import numpy as np

from animate.errors import AnimateError
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text
from animate.marks.lettering import LABEL, Lettering
from animate.marks.plot import Plot
from animate.model.data import Variable
from animate.model.run import Run
from animate.style.look import Look
from animate.style.themes import Theme

_SHORT = 24  # a name no wider than this stands among its axis' ticks
_INDENT = 36  # the usual room for the ticks at the left


def scaled(axis: Axis, variable: Variable) -> Axis:
    if variable.scale == "log":
        return replace(axis, kind="log")
    return replace(axis, kind="dates") if variable.dates else axis


def limited(axis: Axis, ends: tuple[float, float] | None, option: str) -> Axis:
    """With the ends that --xlim or --ylim gives."""
    if ends is None:
        return axis
    if axis.kind == "log" and ends[0] <= 0:
        raise AnimateError(f"This axis is logarithmic, so both ends of --{option} must be above 0.")
    return replace(axis, low=ends[0], high=ends[1])


def input_axes(run: Run, look: Look) -> dict[str, Axis]:
    """Of the first input as "x", and of the second as "y". There are none for more inputs."""
    axes = {}
    for name, variable, positions, ends in zip(
        "xy", run.data.inputs, run.probes.axes, (look.xlim, look.ylim)
    ):
        axis = scaled(Axis(float(positions[0]), float(positions[-1])), variable)
        if len(run.probes.axes) == 1 and run.scaling is not None:
            axis = _widened(axis, 0.04)
        axes[name] = limited(axis, ends, f"{name}lim")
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
) -> tuple[Plot, list[Mark]]:
    """A plot in the middle of the box's top, whose width / height is within `shapes`; its axes."""
    letter = Lettering(theme)
    short = [letter.width(name, LABEL) <= _SHORT for name in names]
    long = ["" if is_short else name for name, is_short in zip(names, short)]
    plot = Plot(box, theme, *axes, *long, indent=_INDENT)
    width = min(plot.area.width, shapes[1] * plot.area.height)
    height = min(plot.area.height, width / shapes[0]) if shapes[0] else plot.area.height
    # The area is placed without regard to the ticks, so that a change of unit does not move it.
    spare = plot.area.right - box.left - _INDENT - width
    right = min(plot.area.right, max(plot.area.right - spare / 2, plot.area.left + width))
    box = box.inset(
        right - width - plot.area.left, 0, plot.area.right - right, plot.area.height - height
    )
    plot = Plot(box, theme, *axes, *long, indent=plot.indent)

    area, own = plot.area, []
    if short[0] and names[0]:
        name = letter(names[0], area.right, area.bottom + 15, LABEL, theme.ink, align=1)
        own.append(name.meaning("x label"))
    if short[1] and names[1]:
        name = letter(names[1], area.left - 8, area.top + 6, LABEL, theme.ink, align=1)
        own.append(name.meaning("y label"))
    taken = [name.box.inset(-6, -2, -6, -2) for name in own]
    marks = [
        mark
        for mark in plot.axes
        if not (isinstance(mark, Text) and any(map(mark.box.overlaps, taken)))
    ]
    return plot, [*marks, *own]


def bare(area: Box, theme: Theme, x: Axis, y: Axis) -> Plot:
    """A plot that is all area."""
    return Plot(area.inset(0, -8, -8, -8), theme, x, y, xticks=False, yticks=False)
