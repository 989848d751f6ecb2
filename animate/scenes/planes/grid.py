"""Where the tiles stand, and how many of them there is room for."""

import math

from animate.marks.box import Box
from animate.scenes.planes.subject import Subject

ALL, SOME = 64, 20  # of more units than the first, as many as the second are shown

_READABLE = 22  # the least width and height of a tile
_BAR = 5  # and the least width for each bar in one


def cells(box: Box, count: int, shapes: tuple[float, float], footer: float = 0) -> list[Box]:
    """The largest that fit with a footer under each. Their width / height is within `shapes`."""
    gap = 7 if count <= 30 and box.width > 260 else 3
    below = footer + gap // 2 if footer else gap
    narrowest, widest = shapes

    def size(columns: int) -> tuple[float, float]:
        width = (box.width + gap) / columns - gap
        height = (box.height + below - footer) / math.ceil(count / columns) - below
        width, height = max(1, min(width, 220)), max(1, min(height, 200))
        return max(1, min(width, widest * height)), max(1, min(height, width / narrowest))

    def merit(columns: int) -> float:
        ragged = count % columns != 0
        return math.prod(size(columns)) * (0.85 if ragged else 1)

    columns = max(range(1, count + 1), key=merit)
    width, height = map(math.floor, size(columns))
    pitch = min(width + 2 * gap, int((box.width - width) / max(columns - 1, 1)))
    found = []
    for at in range(count):
        left = round(box.left) + at % columns * pitch
        top = round(box.top) + at // columns * (height + below)
        found.append(Box(left, top, left + width, top + height))
    return found


def shown_count(subject: Subject, count: int, box: Box) -> int:
    """All of `count` units if their tiles can be read, or else as many as can."""
    bars = (subject.classes or len(subject.fills)) if subject.inputs > 2 else 0
    for shown in (count if count <= ALL else SOME, SOME, 12, 6):
        if shown <= count:
            cell = cells(box, shown, (0.9, 1.5))[0]
            if cell.height >= _READABLE and cell.width >= max(_READABLE, _BAR * bars):
                return shown
    return min(count, 4)
