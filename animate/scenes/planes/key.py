"""The key, which says what each ink of a picture means."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape, points, rectangle
from animate.marks.lettering import LEADING, SMALL, Lettering

_ICON = 26  # the room for an icon, with the gap after it
_SCALE = 132  # the width of a scale of colours
_SIZES = (SMALL, 15, 14, 13, 12)

Icon = Callable[[float, float], Sequence[Mark]]  # its marks, around a point


class Entry(NamedTuple):
    text: str
    icon: Icon | None = None
    strong: bool = False
    apart: bool = False  # in a column, it starts a new group


class Scale(NamedTuple):
    """Rows of colours under a heading, with labels at some of the edges between the colours."""

    text: str
    rows: Sequence[Sequence[str]]
    edges: Sequence[str]


Item = Entry | Scale


class Key(NamedTuple):
    marks: list[Mark]
    width: float
    height: float


def stroke(colour: str, width: float) -> Icon:
    """The icon of a line."""
    return lambda x, y: [Shape(points((x - 8, x + 8), y), colour, width)]


def column(items: Sequence[Item], letter: Lettering, box: Box) -> Key:
    """One under another from the box's top left, in the largest type that fits."""
    for size in _SIZES:
        key = _laid_out(items, letter, box, size, flowing=False)
        if key.height <= box.height:
            return key
    return lines(items, letter, box)


def lines(items: Sequence[Item], letter: Lettering, box: Box) -> Key:
    """Side by side, in as many lines as they need."""
    for size in _SIZES[1:]:
        key = _laid_out(items, letter, box, size, flowing=True)
        if key.height <= box.height:
            break
    return key


def under(items: Sequence[Item], letter: Lettering, box: Box) -> tuple[list[Mark], Box]:
    """A key along the bottom of a box, and the rest of the box."""
    height = lines(items, letter, box.rows(0.2, 0)[0]).height
    strip = box._replace(top=box.bottom - height - 1e-6)
    return lines(items, letter, strip).marks, box._replace(bottom=strip.top - 6)


def _laid_out(
    items: Sequence[Item], letter: Lettering, box: Box, size: float, flowing: bool
) -> Key:
    marks: list[Mark] = []
    left, top, right, bottom = box.left, box.top, box.left, box.top
    for item in items:
        part = _item(item, letter, box._replace(left=left, top=top), box.width, size, flowing)
        if marks and (not flowing or left + part.width > box.right):
            apart = not flowing and (isinstance(item, Scale) or item.apart)
            left, top = box.left, bottom + (0.9 * size if apart else 0)
            part = _item(item, letter, box._replace(top=top), box.width, size, flowing)
        marks += part.marks
        right, bottom = max(right, left + part.width), max(bottom, top + part.height)
        left += part.width + size
    marks = [mark.meaning("key") for mark in marks]
    return Key(marks, right - box.left, bottom - box.top)


def _item(item: Item, letter: Lettering, at: Box, room: float, size: float, flowing: bool) -> Key:
    if isinstance(item, Entry):
        return _entry(item, letter, at, room, size)
    if flowing and (indent := letter.width(item.text, size) + 8) + _SCALE <= room:
        name = _entry(Entry(item.text), letter, at, room, size)
        scale = _scale(item, letter, at.inset(left=indent, top=4), _SCALE, size)
        return Key(name.marks + scale.marks, indent + scale.width, 4 + scale.height)
    name = _entry(Entry(item.text), letter, at, room, size)
    scale = _scale(item, letter, at.inset(top=name.height), min(_SCALE, room), size)
    return Key(name.marks + scale.marks, max(name.width, scale.width), name.height + scale.height)


def _entry(entry: Entry, letter: Lettering, at: Box, room: float, size: float) -> Key:
    indent = _ICON * size / SMALL if entry.icon else 0
    colour = letter.theme.ink if entry.strong else letter.theme.muted
    middle = at.top + 0.75 * size
    texts = [
        letter(line, at.left + indent, middle + LEADING * size * row, size, colour)
        for row, line in enumerate(letter.wrap(entry.text, size, room - indent))
    ]
    icon = entry.icon(at.left + 0.36 * indent, middle) if entry.icon else []
    width = max(text.box.right for text in texts) - at.left
    return Key([*icon, *texts], width, size * (1.5 + LEADING * (len(texts) - 1)))


def _scale(scale: Scale, letter: Lettering, at: Box, width: float, size: float) -> Key:
    step, thick = width / len(scale.rows[0]), max(3, min(12, 18 // len(scale.rows)))
    marks: list[Mark] = []
    for row, fills in enumerate(scale.rows):
        for place, fill in enumerate(fills):
            left, top = at.left + place * step, at.top + row * thick
            marks.append(rectangle(Box(left, top, left + step, top + thick), fill))
    height, size = thick * len(scale.rows), max(12, size - 2)
    stride = math.ceil((max(letter.width(edge, size) for edge in scale.edges) + 5) / step)
    for place in range((len(scale.edges) - 1) // 2 % stride, len(scale.edges), stride):
        x = at.left + (place + 1) * step
        label = letter(scale.edges[place], x, at.top + height + 3 + size / 2, size, align=0.5)
        if label.box.left >= at.left - 6 and label.box.right <= at.left + width + 6:
            marks += [Shape(points(x, (at.top, at.top + height + 2)), letter.theme.faint), label]
    return Key(marks, width, height + size + 6)
