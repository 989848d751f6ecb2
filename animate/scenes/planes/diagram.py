"""Where the nodes of a network stand, and the lines that join them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from animate.arrays import Floats, Ints
from animate.marks.box import Box
from animate.marks.kinds import Unit, Weight

_LEAST, _MOST = 23, 50  # the size of a node
_GAP = 5
_ALONG = np.linspace(0, 1, 13)


def capacity(box: Box, layers: int) -> tuple[int, int]:
    """How many nodes fit in a plain column, and how many in a hidden layer, which may zigzag."""
    plain = max(2, int((box.height + _GAP) / (_LEAST + _GAP)))
    zigzag = int(2 * (box.height + _GAP) / (_LEAST + _GAP)) - 1
    return plain, max(plain, zigzag) if layers == 1 and box.width > 220 else plain


class Diagram:
    """`shown` has the units of each layer, from the inputs to the outputs."""

    def __init__(self, box: Box, shown: Sequence[Ints], plain: int, named: float) -> None:
        """A column of more nodes than `plain` zigzags. `named` is the height of an input's name."""
        self.shown = shown
        zigzags = sum(len(each) > plain for each in shown[:-1])
        widest = min(_MOST, 0.5 * box.width / (len(shown) + zigzags))
        # A tall name must stay within the box, even beside the first node or the last.
        height = box.height - max(0, named - _LEAST) if named > widest else box.height
        columns = [_column(len(shown[0]), height, widest, apart=named)]
        columns += [
            _column(len(each), box.height, widest, len(each) > plain) for each in shown[1:-1]
        ]
        columns.append(_column(len(shown[-1]), box.height, min(widest, 26)))
        widths = [max(cell.right for cell in column) for column in columns]
        span = (box.width - sum(widths)) / (len(columns) - 1)
        lefts = box.left + np.cumsum([0, *widths[:-1]]) + span * np.arange(len(columns))
        middle = round(box.centre[1])
        self.cells = [
            [cell.inset(left, middle, -left, -middle) for cell in column]
            for left, column in zip(map(round, lefts.tolist()), columns)
        ]
        self.paths = [_paths(*pair) for pair in pairwise(self.cells)]
        self.keys = [
            [
                Weight(Unit(layer, source), Unit(layer + 1, target))
                for source in sources.tolist()
                for target in targets.tolist()
            ]
            for layer, (sources, targets) in enumerate(pairwise(shown))
        ]


def _column(
    count: int, height: float, widest: float, zigzag: bool = False, apart: float = 0
) -> list[Box]:
    """Nodes from x = 0, around y = 0. In a zigzag, lines pass through the gaps of the other row."""
    rows = (count + 1) / 2 if zigzag else count
    size = max(4, int(min(widest, (height + _GAP) / rows - _GAP)))
    pitch = (height - size) / max(count - 1, 1)
    if not zigzag:
        pitch = min(pitch, max(1.3 * size + _GAP + 60 / count, apart))
    cells = []
    for at in range(count):
        left = size + 16 if zigzag and at % 2 else 0
        top = round(pitch * (at - (count - 1) / 2) - size / 2)
        cells.append(Box(left, top, left + size, top + size))
    return cells


def _paths(sources: Sequence[Box], targets: Sequence[Box]) -> Floats:
    """A line (sources × targets, points, 2) from each node to each, which ends in NaN."""
    start, end = max(cell.right for cell in sources), min(cell.left for cell in targets)
    x, ease = start + (end - start) * _ALONG, _ALONG**2 * (3 - 2 * _ALONG)
    paths = []
    for source in sources:
        for target in targets:
            y0, y1 = source.centre[1], target.centre[1]
            bend = np.column_stack([x, y0 + (y1 - y0) * ease])
            paths.append([(source.right, y0), *bend, (target.left, y1), (np.nan, np.nan)])
    return np.array(paths)
