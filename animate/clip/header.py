"""What stands above every scene: the title, the counter, and how far the clip has come."""

from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.marks.lettering import LEADING, SMALLEST, TITLE, Lettering
from animate.scenes.base import Scene

_HEIGHT = 46
_NAME, _VALUE = 14, 22  # the counter's type


class Header:
    """`still` holds the marks that never move, and `rest` is the room left for the scene."""

    def __init__(self, scene: Scene, title: str, box: Box) -> None:
        self._scene, self._letter, self._top = scene, scene.letter, box.top
        letter, theme = scene.letter, scene.theme
        readings = [scene.readings(position) for position in range(len(scene.steps))]

        # Each number has a slot as wide as it will ever be, so that nothing shifts.
        self.still: list[Mark] = []
        self._edges: list[float] = []
        right = box.right
        for column in reversed(list(zip(*readings))):
            name = letter(column[0].name, right, box.top + _NAME / 2, _NAME, align=1)
            self.still.append(name)
            self._edges.insert(0, right)
            widest = max(letter.width(value, _VALUE, bold=True) for _, value in column)
            right -= max(widest, name.box.width) + 22
        self._track = Box(right + 22, box.top + _HEIGHT - 3, box.right, box.top + _HEIGHT)
        self.still.append(rectangle(self._track, theme.grid))

        self.title_size, lines = fit_title(letter, title, right - box.left, tall=box.height > 480)
        pitch = LEADING * self.title_size
        self.title_room = room = Box(
            box.left, box.top, right, box.top + max(_HEIGHT, pitch * len(lines))
        )
        self.title = letter.block(lines, box.left, room.centre[1], self.title_size, theme.ink)
        self.rest = box._replace(top=room.bottom + 8)

    def moving(self, position: int) -> list[Mark]:
        scene, track = self._scene, self._track
        marks: list[Mark] = [
            self._letter(
                value,
                edge,
                self._top + _NAME + 2 + _VALUE / 2,
                _VALUE,
                scene.theme.ink,
                bold=True,
                align=1,
            )
            for (_, value), edge in zip(scene.readings(position), self._edges)
        ]
        if position:
            done = scene.steps[position] / scene.steps[-1]
            marks.append(
                rectangle(track._replace(right=track.left + done * track.width), scene.theme.fit)
            )
        return marks


def fit_title(letter: Lettering, title: str, room: float, tall: bool) -> tuple[float, list[str]]:
    """The largest type in which the title takes few enough lines, and those lines."""
    roomy = [(24, 2), (20, 3)] if tall else [(21, 1)]
    for size, most in [(TITLE, 1), (23, 1), *roomy, (19, 2), (17, 2), (15, 3), (SMALLEST, 0)]:
        lines = letter.wrap(title, size, room, bold=True)
        if len(lines) <= most:
            break
    return size, lines
