"""A mark's points as separate lines, and as SVG's path data."""

import re
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.marks.kinds import Dots, Shape
from animate.marks.typeface import CLOSE, MOVE

_FAR = 1e5  # viewers lose their precision beyond about this


class Lines(NamedTuple):
    points: Floats  # (n, 2), all finite
    counts: list[int]  # of the points in each line; negative if the line is closed


def lines_of(mark: Shape | Dots) -> Lines:
    points = np.asarray(mark.points, float).reshape(-1, 2)
    codes = mark.codes if isinstance(mark, Shape) else None
    if codes is None and np.abs(points).max(initial=0) < _FAR:
        return Lines(points, [len(points)] if len(points) else [])
    drawn = np.isfinite(points).all(axis=1)
    closing = np.zeros(len(points) + 1, bool)
    starting = np.zeros(len(points), bool)
    if codes is not None:
        closing[:-1], starting = codes == CLOSE, codes == MOVE
        drawn &= codes != CLOSE
    starting[0:1] = True
    starting[1:] |= ~drawn[:-1]
    kept = np.flatnonzero(drawn)
    edges = np.append(np.flatnonzero(starting[kept]), len(kept))
    counts, closed = np.diff(edges), closing[kept[edges[1:] - 1] + 1] if len(kept) else False
    return Lines(points[kept].clip(-_FAR, _FAR), np.where(closed, -counts, counts).tolist())


def split(lines: Lines) -> list[Lines]:
    """Each line on its own."""
    parts = np.split(lines.points, np.cumsum(np.abs(lines.counts))[:-1])
    return [Lines(points, [count]) for points, count in zip(parts, lines.counts)]


def path_data(lines: Lines, places: int) -> str:
    """Steps are shorter to write than places. They are taken after rounding, so none drifts."""
    data = ""
    for points, (count,) in split(lines):
        rounded = points.round(places)
        data += "M" + spelled(rounded[0], places)
        if len(points) > 1:
            data += "l" + spelled(np.diff(rounded, axis=0), places)
        if count < 0:
            data += "z"
    return data


def spelled(values: Floats, places: int) -> str:
    """Numbers in as few characters as path data allows."""
    numbers = " ".join(f"{each:.8g}" for each in (values.round(places) + 0).ravel().tolist())
    return re.sub(r"(?<!\d)0\.", ".", numbers).replace(" -", "-")


def number(value: float) -> str:
    return f"{round(float(value), 2) + 0:.8g}"
