"""Where a few units of each layer stand, with their lines, and where their numbers are written."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Text, Unit, Weight, rectangle
from animate.marks.lettering import Lettering
from animate.scenes.explainers.arrows import arrow
from animate.scenes.explainers.backprop.arithmetic import Number
from animate.scenes.explainers.backprop.symbols import LOSS, REST, TARGET, Link, Node, Symbols
from animate.scenes.explainers.backprop.worksheet import ink
from animate.scenes.explainers.shots import Named

_WIDTH, _HEIGHT, _UNDER = 54, 34, 19  # of a node, and of the line under it
_REST = 24  # the height of the node that stands for the other units
_NARROWEST = 48  # a node that still holds most numbers
_LABELLED = 54  # a narrower gap between columns has no room for a weight


class Diagram:
    def __init__(self, symbols: Symbols, letter: Lettering, box: Box) -> None:
        self._symbols, self._letter, self._theme = symbols, letter, letter.theme
        self._top, self.background = box.top, letter.theme.background
        columns = [symbols.column(layer) for layer in symbols.drawn]
        tallest = max(sum(self._height_of(unit) for unit in each) for each in columns)
        skipped = symbols.skipped > 0
        count = len(columns) + 1 + skipped
        # The loss has no weights before it, and needs less of a gap.
        shares = np.array([0, *[1] * (count - 2), 0.36])
        roomy = (box.width - 1.2 * _LABELLED * shares.sum()) / count
        width = min(max(min(roomy, 1.2 * _WIDTH), _NARROWEST), 0.85 * box.width / count)
        self._zoom = zoom = min(1.2, box.height / tallest, 1.15 * width / _WIDTH)
        width = min(width, max(zoom, 1) * _WIDTH)
        self._gap = min((box.width - count * width) / shares.sum(), 190)
        # How far the text under a node may reach past its sides. The weights keep clear of that.
        self._overhang = (
            np.clip((self._gap - 50) / 5, 4, 14) if self._gap >= _LABELLED else 0.16 * self._gap + 3
        )
        lefts = np.cumsum(shares) * self._gap + np.arange(count) * width
        lefts += box.centre[0] - (lefts[-1] + width) / 2
        self._skip: Box | None = None
        if skipped:
            self._skip = Box(lefts[2], box.centre[1] - 24, lefts[2] + width, box.centre[1] + 12)
            lefts = np.delete(lefts, 2)

        self.nodes: dict[Node, Box] = {}
        stretch = min(1.45, box.height / (tallest * zoom))
        for left, column in zip(lefts, columns):
            heights = [self._height_of(unit) * zoom * stretch for unit in column]
            top = box.centre[1] - sum(heights) / 2
            for unit, height in zip(column, heights):
                inner = (_REST - 2 if unit.number == REST else _HEIGHT) * zoom
                start = top + (height - self._height_of(unit) * zoom) / 2
                self.nodes[unit] = Box(left, start, left + width, start + inner)
                top += height
        level = box.centre[1] - (_HEIGHT + _UNDER) * zoom / 2
        loss = Box(lefts[-1], level, lefts[-1] + width, level + _HEIGHT * zoom)
        self.nodes[LOSS] = loss
        self.links: list[Link] = [(unit, LOSS) for unit in columns[-1]]
        if symbols.has_target:
            rise = max(1.3 * loss.height, min(1.9 * loss.height, loss.top - box.top - 14))
            self.nodes[TARGET] = loss.inset(top=-rise, bottom=rise)
            self.links.append((TARGET, LOSS))
        for sources, targets in pairwise(columns):
            if targets[0].layer == sources[0].layer + 1:
                self.links += [(source, target) for source in sources for target in targets]

    @staticmethod
    def _height_of(unit: Unit) -> float:
        return _REST if unit.number == REST else _HEIGHT + _UNDER

    def lines(self) -> list[Mark]:
        marks: list[Mark] = []
        for source, target in self.links:
            line = Shape(self._ends((source, target)), self._theme.faint, 1.2)
            if not isinstance(source, Unit) or not isinstance(target, Unit):
                marks.append(line)
            elif REST in (source.number, target.number):
                marks.append(replace(line, dash=(2, 4)))
            else:
                marks.append(line.meaning("edge", Weight(source, target)))
        if self._skip:
            first, last = (self._symbols.column(each) for each in self._symbols.drawn[1:3])
            left, right = np.array(self._skip).reshape(2, 2)[:, 0]
            level = self._skip.centre[1]
            ends = [[self._side(unit, 1), (left, level)] for unit in first]
            ends += [[(right, level), self._side(unit, 0)] for unit in last]
            marks += [Shape(np.array(each), self._theme.faint, 1.2, dash=(2, 4)) for each in ends]
        return marks

    def boxes(self, lit: Sequence[Node] = ()) -> Named:
        """The nodes with their symbols. Those that are being worked on have a rim."""
        theme, marks = self._theme, {}
        for node, box in self.nodes.items():
            ground = rectangle(box, theme.panel, radius=7 * self._zoom)
            if isinstance(node, Unit) and node.number == REST:
                marks[node, "node"] = ground
                text = self._symbols.others(node.layer)
                marks[node, "symbol"] = self._small(text, *box.centre, box.width + 14)
                continue
            marks[node, "node"] = ground.meaning("node", node)
            level = box.top + 0.26 * box.height
            symbol = self._small(self._symbols.of(node), box.centre[0], level, box.width)
            marks[node, "symbol"] = symbol.meaning("symbol", node)
            if node in lit:
                rim = np.concatenate([ground.points, ground.points[:1]])
                marks[node, "rim"] = Shape(rim, theme.ink, 1.4)
        if self._skip:
            lines = self._letter.wrap(self._symbols.between(), 13, self._skip.width)
            for at, line in enumerate(lines):
                level = self._skip.centre[1] + 15 * (at - (len(lines) - 1) / 2)
                marks["skipped", at] = self._small(line, self._skip.centre[0], level, 100)
        return marks

    def names(self) -> list[Mark]:
        """What the nodes that stand alone are, in words, where those have room."""
        marks: list[Mark] = []
        for node, name in self._symbols.names().items():
            box = self.nodes[node]
            level = box.bottom + 9 if node == LOSS else box.top - 9
            mark = self._small(name, box.centre[0], level, box.width + 0.3 * self._gap)
            if mark.box.width <= box.width + 0.4 * self._gap + 4 and level > self._top:
                marks.append(mark)
        return marks

    def earlier_loss(self, text: str) -> Text:
        box = self.nodes[LOSS]
        mark = self._small(text, box.centre[0], box.bottom + 25, box.width + 24)
        return replace(mark, colour=self._theme.fit, role="earlier loss", key=LOSS)

    def _small(self, text: str, x: float, y: float, room: float) -> Text:
        size = max(12, 13 * self._zoom)
        size = max(12, min(size, size * room / max(self._letter.width(text, size), 1)))
        return self._letter(text, x, y, size, align=0.5)

    def arrows(self, links: Sequence[Link], backward: bool) -> tuple[Named, Named]:
        """Lines that something travels along, and the same lines before it has set out."""
        colour = self._theme.accent(0) if backward else self._theme.fit
        marks: Named = {}
        origins: Named = {}
        for link in links:
            if link not in self.links:
                continue
            start, end = self._ends(link)[:: -1 if backward else 1]
            line, head = arrow(start, end, colour, 2.4 if len(links) <= 6 else 1.4)
            marks[link, colour] = line.meaning("backward" if backward else "forward")
            origins[link, colour] = replace(line, points=np.array([start, start]), alpha=0)
            marks[link, colour, "head"] = head
            origins[link, colour, "head"] = replace(head, points=head.points - end + start, alpha=0)
        return marks, origins

    def spot(self, number: Number) -> Hashable | None:
        """Where a number is written, in place of any that was there. Not every one has a spot."""
        key = number.key
        if isinstance(key, Weight):
            return (key, "on") if self._label_share(key) else None
        if key not in self.nodes:
            return None
        role = number.role.removeprefix("new ")
        if role in ("bias", "blame"):
            return key, "under"
        return (key, "in") if role in ("value", "target", "loss") else None

    def written(self, number: Number) -> Text | None:
        """A number at its spot. One that is too long for its line is left to the worksheet."""
        key, zoom, colour = number.key, self._zoom, ink(self._letter, number)
        if isinstance(key, Weight):
            start, end = self._ends(key)
            x, y = start + self._label_share(key) * (end - start)
            mark = self._letter(number.text, x, y, max(12, 14 * zoom), colour, align=0.5)
            mark = replace(mark, bold=number.role == "gradient", role=number.role, key=key)
            half = mark.box.width / 2 + self._overhang
            if 2 * half > end[0] - start[0]:
                return None
            return replace(mark, x=float(np.clip(x, start[0] + half, end[0] - half)))
        assert isinstance(key, Unit | str)
        box = self.nodes[key]
        if self.spot(number) == (key, "in"):
            text, level, size, room = number.text, box.top + 0.69 * box.height, 16, box.width - 3
        else:
            text, level, size = number.text, box.bottom + 0.42 * _UNDER * zoom, 13.5
            room = box.width + 2 * self._overhang - 1
            symbol = self._symbols.bias(key).symbol if isinstance(key, Unit) else ""
            longer = f"← {text}" if number.role == "blame" else f"{symbol} = {text}"
            if self._letter.fits(longer, room, bold=number.role == "blame"):
                text = longer
        bold = "bias" not in number.role
        size = max(12, min(size * zoom, size * room / self._letter.width(text, size, bold)))
        mark = self._letter(text, box.centre[0], level, size, colour, bold=bold, align=0.5)
        return mark.meaning(number.role, key)

    def _label_share(self, weight: Weight) -> float:
        """How far along its line a weight is written, where the lines fan apart. 0 if nowhere."""
        target = weight.target
        if self._gap < _LABELLED or weight not in self.links:
            return 0
        fan_in, fan_out = (len(self._symbols.column(each.layer)) for each in weight)
        if fan_in == fan_out == 1:
            return 0.5
        if fan_in == 1:
            return 0.62
        if fan_out == 1 or target == self._symbols.focus(target.layer):
            return 0.36
        return 0

    def _ends(self, link: Link) -> Floats:
        source, target = link
        if source == TARGET:
            above, below = self.nodes[TARGET], self.nodes[LOSS]
            return np.array([(above.centre[0], above.bottom), (below.centre[0], below.top)])
        return np.array([self._side(source, 1), self._side(target, 0)])

    def _side(self, node: Node, share: float) -> tuple[float, float]:
        box = self.nodes[node]
        return box.left + share * box.width, box.centre[1]
