"""Pictures whose marks have names, and the pictures on the way from one to the next."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Text
from animate.scenes.beats import during, smooth

Named = dict[Hashable, Mark]  # in the order of painting


@dataclass(frozen=True)
class Shot:
    """A mark moves from the mark of its name in the shot before, or from its origin.

    With neither it fades in, and one whose name is gone fades out.
    """

    marks: Named
    origins: Mapping[Hashable, Mark] = field(default_factory=dict)


def named(group: Hashable, marks: Iterable[Mark]) -> Named:
    return {(group, number): mark for number, mark in enumerate(marks)}


def played(shots: Sequence[Shot], moves: float) -> list[Mark]:
    """The marks after this many moves, each from one shot to the next."""
    done = math.floor(moves)
    if done == moves:
        return list(shots[done].marks.values())
    return between(shots[done], shots[done + 1], moves - done)


def between(before: Shot, after: Shot, share: float) -> list[Mark]:
    # What goes is nearly gone before what comes is seen, so that two texts are never read as one.
    going, coming = 1 - during(share, 0, 0.45), during(share, 0.4, 1)

    leaving: dict[Hashable, list[Mark]] = defaultdict(list)  # by the mark that they lie on
    under = None
    for name, mark in before.marks.items():
        if name in after.marks:
            under = name
        else:
            leaving[under] += faded(mark, going)

    marks = leaving[None]
    for name, mark in after.marks.items():
        earlier = before.marks.get(name)
        if earlier is mark:
            marks.append(mark)
        elif earlier and name not in after.origins and _alike(earlier, mark):
            marks.append(_moved(earlier, mark, smooth(share)))
        else:
            if earlier:
                marks += faded(earlier, going)
            if name in after.origins:
                marks.append(_moved(after.origins[name], mark, smooth(share)))
            else:
                marks += faded(mark, coming)
        marks += leaving[name]
    return marks


def faded(mark: Mark, strength: float) -> list[Mark]:
    if strength <= 0:
        return []
    return [mark if strength >= 1 else replace(mark, alpha=mark.alpha * strength)]


def _alike(first: Mark, second: Mark) -> bool:
    """Whether one can become the other by moving."""
    if isinstance(first, Text) and isinstance(second, Text):
        return (first.text, first.colour, first.align) == (second.text, second.colour, second.align)
    if isinstance(first, Text) or isinstance(second, Text):
        return False
    if type(first) is not type(second) or first.points.shape != second.points.shape:
        return False
    if isinstance(first, Shape) and first.codes is not None:  # contours do not match point by point
        return False
    return (first.stroke, first.fill) == (second.stroke, second.fill)


def _moved(start: Mark, end: Mark, share: float) -> Mark:
    def part(first: float, last: float) -> float:
        return first + share * (last - first)

    alpha = part(start.alpha, end.alpha)
    if isinstance(end, Text):
        assert isinstance(start, Text)
        x, y, size = part(start.x, end.x), part(start.y, end.y), part(start.size, end.size)
        return replace(end, x=x, y=y, size=size, alpha=alpha)
    assert not isinstance(start, Text)
    points = start.points + share * (end.points - start.points)
    moved = replace(end, points=points, width=part(start.width, end.width), alpha=alpha)
    if isinstance(moved, Dots) and isinstance(start, Dots):
        return replace(moved, radius=part(start.radius, moved.radius))
    if isinstance(moved, Shape) and isinstance(start, Shape) and start.clip != moved.clip:
        return replace(moved, clip=None)
    return moved


def carried(marks: Iterable[Mark], start: Box, end: Box, share: float = 1) -> list[Mark]:
    """Lines and areas in a box, stretched with it as it goes this share of the way to another."""
    box = Box(*(first + share * (last - first) for first, last in zip(start, end)))
    stretch = box.width / start.width, box.height / start.height
    return [
        replace(mark, points=(mark.points - start[:2]) * stretch + box[:2], clip=mark.clip and box)
        for mark in marks
        if isinstance(mark, Shape)
    ]


def all_faded(marks: Iterable[Mark], strength: float) -> list[Mark]:
    return [each for mark in marks for each in faded(mark, strength)]


def by_role(marks: Iterable[Mark]) -> Named:
    """Names under which like marks of two layouts are matched."""
    found: Named = {}
    counts: dict[tuple[str, str], int] = {}
    for mark in marks:
        kind = mark.role, mark.text if isinstance(mark, Text) else ""
        counts[kind] = counts.get(kind, 0) + 1
        found[kind, counts[kind]] = mark
    return found


def appearing(before: list[Mark], after: list[Mark], strength: float) -> list[Mark]:
    """The later marks, with the lines, areas and texts that are new not yet at full strength."""
    known, marks = set(map(id, before)), list[Mark]()
    for mark in after:
        marks += faded(mark, 1 if id(mark) in known or isinstance(mark, Dots) else strength)
    return marks
