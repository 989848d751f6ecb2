"""The band under a scene in which its captions stand."""

from collections.abc import Iterable

from animate.marks.box import Box
from animate.marks.kinds import Mark, rectangle
from animate.marks.lettering import LEADING, Lettering

_PAD = 7


class Subtitles:
    """The band is as high as the longest caption needs, and `rest` is the room above it."""

    def __init__(self, letter: Lettering, captions: Iterable[str], box: Box) -> None:
        texts = [text for text in dict.fromkeys(captions) if text]
        self._marks: dict[str, list[Mark]] = {"": []}
        self.rest = box
        if not texts:
            return
        narrow = box.width < 440
        for size, most in (
            [(17, 3), (15, 4), (13, 0)] if narrow else [(20, 1), (18, 2), (16, 3), (14, 0)]
        ):
            wrapped = [letter.wrap(text, size, box.width - 3 * _PAD, bold=True) for text in texts]
            if max(map(len, wrapped)) <= most:
                break
        band = box._replace(top=box.bottom - max(map(len, wrapped)) * LEADING * size - 2 * _PAD)
        self.rest = box._replace(bottom=band.top - 6)
        ground = rectangle(band, letter.theme.panel, radius=6)
        for text, lines in zip(texts, wrapped):
            block = letter.block(lines, *band.centre, size, letter.theme.ink, align=0.5)
            self._marks[text] = [ground, *(line.meaning("caption") for line in block)]

    def showing(self, caption: str) -> list[Mark]:
        return self._marks[caption]
