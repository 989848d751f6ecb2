"""A scene on its page, under the header and over the captions."""

from collections.abc import Sequence

from animate.clip.header import Header
from animate.clip.pointers import Answer, pointing
from animate.clip.subtitles import Subtitles
from animate.clip.timeline import Frame
from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.painters.colours import rgba
from animate.scenes.base import Scene
from animate.style.sizes import Size

MARGINS = (22, 16, 22, 10)  # left, top, right, bottom
_NARROW_MARGINS = (12, 12, 12, 8)


class Page:
    """`still` marks, and `moving` ones over them."""

    def __init__(self, size: Size, background: str | None) -> None:
        self.size = size
        self.page = Box(0, 0, size.width / size.scale, size.height / size.scale)
        self.still: list[Mark] = []
        if background:
            ground = rectangle(self.page.inset(-2, -2, -2, -2), background)
            self.still.append(ground.meaning("background"))

    def moving(self, position: int) -> list[Mark]:
        return []


class Canvas(Page):
    def __init__(
        self,
        scene: Scene,
        frames: Sequence[Frame],
        title: str,
        size: Size,
        answer: Answer | None = None,
    ) -> None:
        super().__init__(size, None if scene.look.transparent else scene.theme.background)
        for colour in [*scene.theme.inks(), *dict(scene.look.color).values()]:
            rgba(colour)  # so that a bad one is named now
        self.scene, self.frames = scene, frames
        inside = self.page.inset(*(_NARROW_MARGINS if size.narrow else MARGINS))
        self.header = Header(scene, frames, title, inside)
        self._subtitles = Subtitles(
            scene.letter, [each.caption for each in frames], self.header.rest
        )
        self.placed = scene.place(self._subtitles.rest)
        self.still += [*self.header.counter.still, *self.header.title, *self.placed.still]
        self._pointers: list[Mark] = []
        if answer:
            self._pointers = pointing(answer.pointers, self.placed, frames[-1].moment, scene.letter)

    def moving(self, position: int) -> list[Mark]:
        frame = self.frames[position]
        marks = [*self.placed.at(frame.moment), *self.header.counter.moving(position)]
        marks += self._subtitles.showing(frame.caption)
        if frame is self.frames[-1]:
            marks += self._pointers
        return marks
