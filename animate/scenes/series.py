"""Numbers over the iterations, each drawn up to a moving marker that carries its name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.kinds import Mark
from animate.marks.plot import Plot, Tag
from animate.model.history import latest
from animate.model.scores import Track
from animate.scenes.base import Placed
from animate.scenes.beats import Moment
from animate.style.themes import Dash

_COLUMNS = 400  # a plot is about this many thin columns wide


@dataclass(frozen=True)
class Series:
    role: str
    name: str  # "" for a pale companion of another, which has no marker
    track: Track
    colour: str
    dash: Dash = None
    runaway: bool = False  # it blows up, so the limits do not follow it
    run: str = ""


def place_series(plot: Plot, series: Sequence[Series], tagged: bool, name: str) -> Placed:
    outlines = [_outline(plot.x.share(each.track.iterations), each.track.values) for each in series]
    width, theme = 3 if len(series) < 3 else 2.4, plot.theme

    def at(moment: Moment) -> list[Mark]:
        marks: list[Mark] = []
        tags = []
        for each, outline in zip(series, outlines):
            iterations, values = each.track.iterations, each.track.values
            if moment.step < iterations[0]:
                continue
            now = latest(iterations, moment.step)
            past = np.append(outline[: outline.searchsorted(now)], now)
            x, y = iterations[past], values[past]
            if plot.y.kind == "log":
                y = np.maximum(y, plot.y.low)
            line = plot.line(
                x, y, each.colour, width, alpha=1 if each.name else 0.35, dash=each.dash
            )
            marks.append(replace(line, role=each.role, run=each.run))
            known = np.flatnonzero(np.isfinite(y))
            if each.name and len(known):
                head = float(x[known[-1]]), float(y[known[-1]])
                marks.append(plot.dots(*head, theme.background, width + 4.5))
                marker = plot.dots(*head, each.colour, width + 2.5)
                marks.append(replace(marker, role="marker", key=each.name, run=each.run))
                tags.append(Tag(each.name, *head, each.colour))
        return marks + plot.tags(tags) if tagged else marks

    still = plot.axes
    if len(series) == 1:  # the way ahead, so that the first frame tells the story too
        track = series[0].track
        ahead = plot.line(
            track.iterations[outlines[0]], track.values[outlines[0]], theme.faint, 1.5
        )
        still.append(ahead.meaning("whole course"))
    return Placed(still, at, {name: plot})


def _outline(shares: Floats, values: Floats) -> Ints:
    """The positions of all that shows: each column's lowest and highest value, and any gap."""
    columns = np.floor(shares * _COLUMNS)
    known, gaps = np.flatnonzero(np.isfinite(values)), np.flatnonzero(~np.isfinite(values))
    order = known[np.lexsort((values[known], columns[known]))]
    starts = np.flatnonzero(np.diff(columns[order], prepend=-np.inf))
    gaps = gaps[np.unique(columns[gaps], return_index=True)[1]]
    return np.unique(np.concatenate([[0], order[starts], order[starts - 1], gaps]))
