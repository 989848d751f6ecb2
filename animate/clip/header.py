"""What stands above every scene: the title, and the counter."""

from collections.abc import Sequence

from animate.clip.readout import Readout
from animate.clip.timeline import Frame
from animate.marks.box import Box
from animate.marks.lettering import LEADING, SMALLEST, TITLE, Lettering
from animate.scenes.base import Scene

_HEIGHT = 46
_LEAST_ROOM = 300  # for a title beside the counter


class Header:
    """The counter stands beside the title or, where that would leave little room, under it.

    With no title, as on a slide that has its own, the counter is one low line. `rest` is the room
    that is left for the scene.
    """

    def __init__(self, scene: Scene, frames: Sequence[Frame], title: str, box: Box) -> None:
        self.counter = counter = Readout(scene, frames, box, low=not title)
        beside = counter.width == 0 or box.width - counter.width > _LEAST_ROOM
        room = box.width - counter.width if beside else box.width
        tall = box.height > 480 and box.width > 440
        size, lines = fit_title(scene.letter, title, room, tall)
        height = max(_HEIGHT if beside else 0, LEADING * size * len(lines)) if title else 0
        block = scene.letter.block(lines, box.left, box.top + height / 2, size, scene.theme.ink)
        self.title = [line.meaning("title") for line in block if title]
        if title and not beside:
            self.counter = counter = Readout(
                scene, frames, box.inset(top=height + 6), low=True, spread=True
            )
        bottom = max(box.top + height, counter.bottom)
        self.rest = box._replace(top=bottom + 8) if bottom > box.top else box


def fit_title(letter: Lettering, title: str, room: float, tall: bool) -> tuple[float, list[str]]:
    """The largest type in which the title takes few enough lines, and those lines."""
    roomy = [(24, 2), (20, 3)] if tall else [(21, 1)]
    for size, most in [(TITLE, 1), (23, 1), *roomy, (19, 2), (17, 2), (15, 3), (SMALLEST + 1, 0)]:
        lines = letter.wrap(title, size, room, bold=True)
        if len(lines) <= most:
            break
    return size, lines
