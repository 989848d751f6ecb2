"""Where the nodes of backprop's diagram stand: a column for each layer, and then the loss."""

from itertools import pairwise

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Unit
from animate.scenes.explainers.backprop.symbols import LOSS, SKIPPED, TARGET, Node, Symbols, is_rest

UNDER = 19  # the height of the line under a node, for its bias or its derivative
LABELLED = 54  # a narrower gap between columns has no room for a weight

_WIDTH, _HEIGHT = 54, 34  # of a node
_NARROWEST = 48  # a node that still holds most numbers
_REST = 22  # the height of the node that stands for the other units
_MOST_ZOOM = 1.2


def width_needed(symbols: Symbols) -> float:
    """For the weights to be written on their lines."""
    gaps = _gaps(symbols.columns())
    return (len(gaps) + 1) * _NARROWEST + sum(gaps) * (LABELLED + 1)


class Layout:
    """`gap` is the room between two layers, and `zoom` the size of nodes and their type."""

    def __init__(self, symbols: Symbols, box: Box) -> None:
        columns = symbols.columns()
        gaps = _gaps(columns)
        count = len(gaps) + 1
        roomy = (box.width - 1.2 * LABELLED * sum(gaps)) / count
        width = float(np.clip(roomy, _NARROWEST, _MOST_ZOOM * _WIDTH))
        width = min(width, 0.85 * box.width / count)

        tallest = max(sum(_slots(column)) for column in columns)
        self.zoom = zoom = min(_MOST_ZOOM, box.height / tallest, 1.15 * width / _WIDTH)
        width = min(width, max(zoom, 1) * _WIDTH)
        self.gap = min((box.width - count * width) / sum(gaps), 190)
        lefts = np.cumsum([0, *gaps]) * self.gap + np.arange(count) * width
        lefts += box.centre[0] - (lefts[-1] + width) / 2

        self.nodes: dict[Node, Box] = {}
        stretch = min(1.45, box.height / (tallest * zoom))
        columns.append([LOSS])
        for left, column in zip(lefts.tolist(), columns):
            slots = [zoom * slot for slot in _slots(column)]
            top = box.centre[1] - stretch * sum(slots) / 2
            for node, slot in zip(column, slots):
                start = top + (stretch - 1) * slot / 2
                height = zoom * (_REST if is_rest(node) else _HEIGHT)
                self.nodes[node] = Box(left, start, left + width, start + height)
                top += stretch * slot
        if symbols.has_target:
            loss = self.nodes[LOSS]
            rise = float(np.clip(loss.top - box.top - 14, 1.3 * loss.height, 1.9 * loss.height))
            self.nodes[TARGET] = loss.inset(top=-rise, bottom=rise)


def _gaps(columns: list[list[Node]]) -> list[float]:
    """After each column, as a share of a full gap. One with no weights to show is narrower."""
    between = [0.4 if [SKIPPED] in pair else 1 for pair in pairwise(columns)]
    return [*between, 0.36]


def _slots(column: list[Node]) -> list[float]:
    """The height that each node takes. Nothing is written under an input."""
    first = column[0]
    crowded_inputs = isinstance(first, Unit) and first.layer == 0 and len(column) > 3
    full = _HEIGHT + (6 if crowded_inputs else UNDER)
    return [_REST + 2 if is_rest(node) else full for node in column]
