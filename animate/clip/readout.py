"""The counter as marks: a slot for each of its numbers, over a bar that fills as the clip plays."""

from collections.abc import Sequence
from itertools import accumulate

from animate.clip.timeline import Frame
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text, rectangle
from animate.marks.lettering import SMALLEST
from animate.scenes.base import Scene

_NAME, _VALUE = 14, 22  # the sizes of type
_GAP = 22


class Readout:
    """At the top right of a box, or `spread` across it. `low` puts names and values on one line."""

    def __init__(
        self,
        scene: Scene,
        frames: Sequence[Frame],
        box: Box,
        low: bool = False,
        spread: bool = False,
    ) -> None:
        self._letter, self._theme = letter, theme = scene.letter, scene.theme
        self._readings = [dict(scene.readings(frame.moment)) for frame in frames]
        self._done = _shares_done(scene, frames)
        values: dict[str, set[str]] = {}
        for row in self._readings:
            for name, value in row.items():
                values.setdefault(name, set()).add(value)

        # Each number has a slot as wide as it will ever be, so that nothing shifts.
        low = low and box.width > 160 * len(values)
        self._size, name_size = (18, _NAME) if low else (_VALUE, _NAME)
        if box.width < 110 * len(values):
            self._size, name_size = 17, SMALLEST
        widths = {name: _widest(scene, each, self._size) for name, each in values.items()}
        slots = {}
        for name, width in widths.items():
            named = letter.width(name, name_size)
            slots[name] = named + 6 + width if low else max(named, width)
        self.width = sum(slots.values()) + _GAP * len(slots)
        gap: float = _GAP
        if spread or self.width > box.width:
            gap = (box.width - sum(slots.values())) / max(1, len(slots) - 1)

        self._level = box.top + (10 if low else _NAME + 2 + _VALUE / 2)
        self._edges: dict[str, float] = {}
        self._names: dict[str, Text] = {}
        right = left = box.right
        for name, slot in reversed(slots.items()):
            x, y = (
                (right - widths[name] - 6, self._level + 1) if low else (right, box.top + _NAME / 2)
            )
            self._names[name] = letter(name, x, y, name_size, align=1).meaning("reading name", name)
            self._edges[name], left, right = right, right - slot, right - slot - gap
        self.bottom = box.top + (25 if low else 46) if slots else box.top
        self._track = Box(left, self.bottom - 3, box.right, self.bottom)

        self._always = [name for name in slots if all(name in row for row in self._readings)]
        self.still: list[Mark] = [self._names[name] for name in self._always]
        if slots:
            self.still.append(rectangle(self._track, theme.grid))

    def moving(self, position: int) -> list[Mark]:
        marks: list[Mark] = []
        for name, value in self._readings[position].items():
            if name not in self._always:
                marks.append(self._names[name])
            x, ink = self._edges[name], self._theme.ink
            mark = self._letter(value, x, self._level, self._size, ink, bold=True, align=1)
            marks.append(mark.meaning("reading", name))
        if self._done[position] and self._names:
            track = self._track
            bar = track._replace(right=track.left + self._done[position] * track.width)
            marks.append(rectangle(bar, self._theme.muted).meaning("progress"))
        return marks


def _widest(scene: Scene, values: set[str], size: float) -> float:
    """All digits are equally wide, so only one value of each shape needs measuring."""
    shapes = {value.translate(str.maketrans("123456789", "0" * 9)) for value in values}
    return max(scene.letter.width(shape, size, bold=True) for shape in shapes)


def _shares_done(scene: Scene, frames: Sequence[Frame]) -> list[float]:
    """How far each frame is through the training, or else through the clip's time."""
    reached: list[float] = [frame.moment.step for frame in frames]
    if not scene.follows_training:
        reached = list(accumulate((frame.seconds for frame in frames[:-1]), initial=0))
    return [each / (reached[-1] or 1) for each in reached]
