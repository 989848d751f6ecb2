"""What stands above every scene: the title, the counter, and how far the clip has come."""

from collections.abc import Sequence
from itertools import accumulate

from animate.clip.timeline import Frame
from animate.marks.box import Box
from animate.marks.kinds import Mark, Text, rectangle
from animate.marks.lettering import LEADING, SMALLEST, TITLE, Lettering
from animate.scenes.base import Scene

_HEIGHT = 46
_NAME, _VALUE = 14, 22  # the counter's type
_GAP = 22


class Header:
    """`still` holds the marks that never move, and `rest` is the room left for the scene.

    The counter stands beside the title or, where that would leave the title little room, under it.
    """

    def __init__(self, scene: Scene, frames: Sequence[Frame], title: str, box: Box) -> None:
        self._letter, self._theme = letter, theme = scene.letter, scene.theme
        self._readings = [scene.readings(frame.moment) for frame in frames]
        self._done = _shares_done(scene, frames)

        # Each number has a slot as wide as it will ever be, so that nothing shifts.
        widths: dict[str, float] = {}
        for name, value in dict.fromkeys(each for row in self._readings for each in row):
            width = max(letter.width(value, _VALUE, bold=True), letter.width(name, _NAME))
            widths[name] = max(width, widths.get(name, 0))
        needed = sum(widths.values()) + _GAP * len(widths)
        beside = box.width - needed > (240 if widths else 0)

        room = box.width - needed if beside else box.width
        tall = box.height > 480 and box.width > 440
        self.title_size, lines = fit_title(letter, title, room, tall)
        height = max(_HEIGHT if beside else 0, LEADING * self.title_size * len(lines))
        self.title_room = Box(box.left, box.top, box.left + room, box.top + height)
        middle = self.title_room.centre[1]
        block = letter.block(lines, box.left, middle, self.title_size, theme.ink)
        self.title = [line.meaning("title") for line in block]

        self._top = top = box.top if beside else self.title_room.bottom + 6
        gap = _GAP if beside else (box.width - sum(widths.values())) / max(1, len(widths) - 1)
        self._zoom = min(1, box.width / (needed - _GAP / 2)) if widths else 1
        self._names: dict[str, Text] = {}
        right = box.right
        for name, width in reversed(widths.items()):
            mark = letter(name, right, top + _NAME / 2, max(12, _NAME * self._zoom), align=1)
            self._names[name] = mark.meaning("reading name", name)
            right -= (width + max(gap, _GAP / 2)) * self._zoom
        start = box.right - max(needed - _GAP, 0) if beside else box.left
        self._track = Box(start, top + _HEIGHT - 3, box.right, top + _HEIGHT)

        self._passing = {
            name for name in widths if any(name not in dict(row) for row in self._readings)
        }
        self.still: list[Mark] = [
            mark for name, mark in self._names.items() if name not in self._passing
        ]
        if widths:
            self.still.append(rectangle(self._track, theme.grid))
        self.rest = box._replace(top=max(self.title_room.bottom, self._track.bottom) + 8)

    def moving(self, position: int) -> list[Mark]:
        marks: list[Mark] = []
        level, size = self._top + _NAME + 2 + _VALUE / 2, _VALUE * self._zoom
        for name, value in self._readings[position]:
            if name in self._passing:
                marks.append(self._names[name])
            mark = self._letter(
                value, self._names[name].x, level, size, self._theme.ink, bold=True, align=1
            )
            marks.append(mark.meaning("reading", name))
        if self._done[position] and self._names:
            track = self._track
            bar = track._replace(right=track.left + self._done[position] * track.width)
            marks.append(rectangle(bar, self._theme.fit).meaning("progress"))
        return marks


def _shares_done(scene: Scene, frames: Sequence[Frame]) -> list[float]:
    """How far each frame is through the training, or else through the clip's time."""
    reached: list[float] = [frame.moment.step for frame in frames]
    if not scene.follows_training:
        reached = list(accumulate((frame.seconds for frame in frames[:-1]), initial=0))
    return [each / (reached[-1] or 1) for each in reached]


def fit_title(letter: Lettering, title: str, room: float, tall: bool) -> tuple[float, list[str]]:
    """The largest type in which the title takes few enough lines, and those lines."""
    roomy = [(24, 2), (20, 3)] if tall else [(21, 1)]
    for size, most in [(TITLE, 1), (23, 1), *roomy, (19, 2), (17, 2), (15, 3), (SMALLEST, 0)]:
        lines = letter.wrap(title, size, room, bold=True)
        if len(lines) <= most:
            break
    return size, lines
