"""The key, which says what each ink of a picture means: in a column, or in lines."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, points, rectangle
from animate.marks.legend import Entry, Legend
from animate.marks.lettering import SMALL, SMALLEST, Lettering

_SAMPLE = 28  # the room for a sample in a column, with the gap after it
_TALL = 70  # lines that take more height than this are set in the smallest type
_SCALE = 132  # the width of a scale of colours


class Scale(NamedTuple):
    """Rows of colours after a name, with a label for each edge between the colours."""

    text: str
    rows: Sequence[Sequence[str]]
    edges: Sequence[str]


Item = Entry | Scale | str  # plain text heads a group in a column, and is left out of lines


class Key(NamedTuple):
    marks: list[Mark]
    width: float
    height: float


def column(items: Sequence[Item], letter: Lettering, box: Box) -> Key:
    """One under another from the box's top left, in the largest type that fits."""
    for size in range(SMALL, SMALLEST - 1, -1):
        marks: list[Mark] = []
        width = height = 0.0
        for item in items:
            if marks and not isinstance(item, Entry):
                height += 0.7 * size
            if item != "":
                part = _stacked(item, letter, box.inset(top=height), size)
                marks += part.marks
                width, height = max(width, part.width), height + part.height
        if height <= box.height:
            break
    return Key(marks, width, height)


def lines(items: Sequence[Item], letter: Lettering, box: Box) -> Key:
    """Side by side from the box's top left, in as many lines as they need."""
    entries = [item for item in items if isinstance(item, Entry)]
    legend = Legend(letter, entries, box.width)
    if legend.height > _TALL:
        legend = Legend(letter, entries, box.width, SMALLEST)
    marks, width, height = legend.at(box), legend.width, legend.height
    for scale in (item for item in items if isinstance(item, Scale)):
        name = letter.paragraph(scale.text, box.width - _SCALE - 16, 15 if box.width > 400 else 13)
        needed = name.width + 8 + _SCALE
        left, top = width + 16, 0.0
        if left + needed + 6 > box.width:
            left, top = 0, height
        x, y = box.left + left, box.top + top + 2
        marks += [line.meaning("legend") for line in name.at(x, y + name.height / 2)]
        bar = _bar(scale, letter, x + name.width + 8, y + 3, SMALLEST)
        marks += bar.marks
        width, height = (
            max(width, left + needed),
            max(height, top + 5 + max(name.height, bar.height)),
        )
    return Key(marks, width, height)


def under(items: Sequence[Item], letter: Lettering, box: Box) -> tuple[list[Mark], Box]:
    """A key along the bottom of a box, and the rest of the box."""
    top = box.bottom - lines(items, letter, box).height
    return lines(items, letter, box._replace(top=top)).marks, box._replace(bottom=top - 5)


def _stacked(item: Item, letter: Lettering, box: Box, size: float) -> Key:
    indent = _SAMPLE if isinstance(item, Entry) else 0
    text = item if isinstance(item, str) else item.text
    name = letter.paragraph(text, box.width - indent, size, lines=4)
    height = name.height + 0.3 * size
    middle, width = box.top + height / 2, indent + name.width
    marks: list[Mark] = [
        line.meaning("legend", text) for line in name.at(box.left + indent, middle)
    ]
    if isinstance(item, Entry):
        sample = replace(item.sample, points=item.sample.points + points(box.left + 11, middle))
        marks.append(sample.meaning("legend sample", text))
    if isinstance(item, Scale):
        bar = _bar(item, letter, box.left, box.top + height, max(SMALLEST, size - 2))
        return Key(marks + bar.marks, max(width, bar.width), height + bar.height)
    return Key(marks, width, height)


def _bar(scale: Scale, letter: Lettering, left: float, top: float, size: float) -> Key:
    step, thick = _SCALE / len(scale.rows[0]), min(12, 18 // len(scale.rows))
    marks: list[Mark] = []
    for row, fills in enumerate(scale.rows):
        for at, fill in enumerate(fills):
            x, y = left + at * step, top + row * thick
            marks.append(rectangle(Box(x, y, x + step, y + thick), fill).meaning("scale", at))
    bottom = top + thick * len(scale.rows)
    stride = math.ceil((max(letter.width(edge, size) for edge in scale.edges) + 5) / step)
    for at in range((len(scale.edges) - 1) // 2 % stride, len(scale.edges), stride):
        x = left + (at + 1) * step
        label = letter(scale.edges[at], x, bottom + 3 + size / 2, size, align=0.5)
        if label.box.left >= left - 6 and label.box.right <= left + _SCALE + 6:
            tick = Shape(points(x, (top, bottom + 2)), letter.theme.faint)
            marks += [tick.meaning("scale tick", at), label.meaning("scale tick", at)]
    return Key(marks, _SCALE, bottom - top + size + 5)
