"""The network as a diagram: a few units of each layer, their lines, and their numbers."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from animate.arrays import Floats
from animate.marks.arrows import arrow
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, Text, Unit, Weight, rectangle
from animate.marks.lettering import SMALLEST, Lettering
from animate.scenes.explainers.backprop.arithmetic import Number
from animate.scenes.explainers.backprop.inks import backward_ink, ink
from animate.scenes.explainers.backprop.layout import LABELLED, UNDER, Layout
from animate.scenes.explainers.backprop.symbols import (
    LOSS,
    SKIPPED,
    TARGET,
    Link,
    Node,
    Symbols,
    is_rest,
)
from animate.scenes.explainers.shots import Named
from animate.style.look import Look


class Diagram:
    def __init__(self, symbols: Symbols, look: Look, box: Box) -> None:
        self._symbols, self._look, self._top = symbols, look, box.top
        self._theme = look.colours
        self._letter = Lettering(self._theme)
        layout = Layout(symbols, box)
        self._nodes, self._zoom, self._gap = layout.nodes, layout.zoom, layout.gap
        # How far the text under a node may reach past its sides. The weights keep clear of that.
        self._overhang = 0.16 * self._gap + 3
        if self._gap >= LABELLED:
            self._overhang = float(np.clip((self._gap - 50) / 5, 4, 14))
        self._links: list[Link] = symbols.into_loss(symbols.column(symbols.last))
        for sources, targets in pairwise(symbols.columns()):
            self._links += product(sources, targets)

    def lines(self) -> list[Mark]:
        """A dashed line stands for many."""
        marks: list[Mark] = []
        for source, target in self._links:
            line = Shape(self._ends((source, target)), self._theme.faint, 1.2)
            if SKIPPED in (source, target) or is_rest(source) or is_rest(target):
                line = replace(line, dash=(2, 4))
            elif isinstance(source, Unit) and isinstance(target, Unit):
                line = line.meaning("edge", Weight(source, target))
            marks.append(line)
        return marks

    def boxes(self) -> Named:
        """The nodes with their symbols."""
        marks: Named = {}
        for node, box in self._nodes.items():
            ground = rectangle(box, self._theme.panel, radius=7 * self._zoom)
            if node == SKIPPED:
                marks[node, "node"] = ground
                for at, line in enumerate(self._symbols.between()):
                    level = box.centre[1] + 14 * (at - 0.5)
                    marks[node, at] = self._small(line, box.centre[0], level, box.width)
            elif isinstance(node, Unit) and is_rest(node):
                marks[node, "node"] = ground
                text = self._symbols.others(node.layer)
                marks[node, "symbol"] = self._small(text, *box.centre, box.width + 14)
            else:
                marks[node, "node"] = ground.meaning("node", node)
                level = box.centre[1] - max(0.24 * box.height, 7)
                symbol = self._small(self._symbols.of(node), box.centre[0], level, box.width)
                marks[node, "symbol"] = symbol.meaning("symbol", node)
        return marks

    def names(self) -> list[Mark]:
        """What the nodes that stand alone are, in words, where those have room."""
        marks: list[Mark] = []
        for node, name in self._symbols.names().items():
            box = self._nodes[node]
            level = box.bottom + 9 if node == LOSS else box.top - 9
            mark = self._small(name, box.centre[0], level, box.width + 0.3 * self._gap)
            if mark.box.width <= box.width + 0.4 * self._gap + 4 and level > self._top:
                marks.append(mark)
        return marks

    def earlier_loss(self, text: str) -> Text:
        box = self._nodes[LOSS]
        mark = self._small(text, box.centre[0], box.bottom + 25, box.width + 24)
        mark = replace(mark, x=min(mark.x, box.right + 8 - mark.box.width / 2))
        return replace(mark, colour=self._theme.fit, role="earlier loss", key=LOSS)

    def _small(self, text: str, x: float, y: float, room: float) -> Text:
        size = max(SMALLEST, 13 * self._zoom)
        size = max(SMALLEST, min(size, size * room / max(self._letter.width(text, size), 1)))
        return self._letter(text, x, y, size, align=0.5)

    def arrows(self, links: Sequence[Link], backward: bool) -> tuple[Named, Named]:
        """Lines that something travels along, and the same lines before it has set out."""
        colour = backward_ink(self._look) if backward else self._theme.fit
        marks: Named = {}
        origins: Named = {}
        for link in links:
            if link not in self._links:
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
        if key not in self._nodes:
            return None
        role = number.role.removeprefix("new ")
        if role in ("bias", "blame"):
            return key, "under"
        return (key, "in") if role in ("value", "target", "loss") else None

    def written(self, number: Number) -> Text | None:
        """A number at its spot. One that is too long for its line is left to the worksheet."""
        key, zoom, colour = number.key, self._zoom, ink(self._look, number)
        if isinstance(key, Weight):
            start, end = self._ends(key)
            x, y = start + self._label_share(key) * (end - start)
            mark = self._letter(number.text, x, y, max(SMALLEST, 14 * zoom), colour, align=0.5)
            mark = replace(mark, bold=number.role == "gradient", role=number.role, key=key)
            half = mark.box.width / 2 + self._overhang
            if 2 * half > end[0] - start[0]:
                return None
            return replace(mark, x=float(np.clip(x, start[0] + half, end[0] - half)))
        assert isinstance(key, Unit | str)
        box, text, bold = self._nodes[key], number.text, "bias" not in number.role
        if self.spot(number) == (key, "in"):
            level, size, room = box.centre[1] + max(0.19 * box.height, 6), 16.0, box.width - 3
        else:
            assert isinstance(key, Unit)
            level, size = box.bottom + 0.42 * UNDER * zoom, 13.5
            room = box.width + 2 * self._overhang - 1
            prefix = "←" if number.role == "blame" else f"{self._symbols.bias(key).symbol} ="
            if self._letter.fits(f"{prefix} {text}", room, bold):
                text = f"{prefix} {text}"
        size = max(SMALLEST, min(size * zoom, size * room / self._letter.width(text, size, bold)))
        mark = self._letter(text, box.centre[0], level, size, colour, bold=bold, align=0.5)
        return mark.meaning(number.role, key)

    def ground(self, mark: Text) -> Shape:
        """For a number on a line, which would read as a minus sign. A derivative's has a rim."""
        ground = rectangle(mark.box.inset(-2.5, -1, -2.5, -1), self._theme.background, radius=4)
        if mark.role != "gradient":
            return ground
        closed = np.concatenate([ground.points, ground.points[:1]])
        return replace(ground, points=closed, stroke=mark.colour, role="gradient rim")

    def _label_share(self, weight: Weight) -> float:
        """How far along its line a weight is written, where the lines fan apart. 0 if nowhere."""
        target = weight.target
        if self._gap < LABELLED or weight not in self._links:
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
            above, below = self._nodes[TARGET], self._nodes[LOSS]
            return np.array([(above.centre[0], above.bottom), (below.centre[0], below.top)])
        return np.array([self._side(source, 1), self._side(target, 0)])

    def _side(self, node: Node, share: float) -> tuple[float, float]:
        box = self._nodes[node]
        return box.left + share * box.width, box.centre[1]
