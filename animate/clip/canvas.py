"""A scene under its header, as marks or as pixels. What never moves is painted once."""

from animate.clip.header import Header
from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.painters.paint import rgba
from animate.scenes.base import Scene
from animate.style.sizes import Size

MARGINS = (22, 16, 22, 10)  # left, top, right, bottom


class Sheet:
    """Marks on a page: `still` ones, and `moving` ones over them."""

    def __init__(self, size: Size, background: str) -> None:
        self.size = size
        self.page = Box(0, 0, size.width / size.scale, size.height / size.scale)
        self.still: list[Mark] = [rectangle(self.page.inset(-2, -2, -2, -2), background)]

    def moving(self, position: int) -> list[Mark]:
        return []


class Canvas(Sheet):
    def __init__(self, scene: Scene, title: str, size: Size, *, titled: bool = True) -> None:
        """Without `titled` the title's room is left empty, for a deck's own text."""
        super().__init__(size, scene.theme.background)
        for colour in scene.theme.inks():
            rgba(colour)  # so that a bad one is named now
        self.scene = scene
        self.header = header = Header(scene, title, self.page.inset(*MARGINS))
        self.still += [*header.still, *header.title * titled, *scene.place(header.rest)]

    def moving(self, position: int) -> list[Mark]:
        return self.scene.moving(position) + self.header.moving(position)
