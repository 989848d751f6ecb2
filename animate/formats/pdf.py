"""Vector PDF, with a page for each frame and a point for each pixel."""

# mypy: allow-untyped-calls

from collections.abc import Iterator, Sequence
from itertools import count, groupby
from pathlib import Path
from typing import Any, BinaryIO

from matplotlib.backends.backend_pdf import Name, Op, PdfFile, Reference, RendererPdf

from animate.formats.reel import Reel
from animate.marks.kinds import Mark
from animate.painters.damage import matches
from animate.painters.paint import Painter
from animate.style.sizes import Size

_ROUND = 1


class _Document(PdfFile):
    """A page's contents are a list of streams, so pages can share what they have in common."""

    def __init__(self, file: BinaryIO, about: dict[str, Any], size: Size) -> None:
        super().__init__(file, about)
        self._size = size
        self.width, self.height = size.width / 72, size.height / 72
        self._streams: list[Reference] = []

    def stream(self, marks: Sequence[Mark]) -> Reference:
        reference: Reference = self.reserveObject("marks")
        self.beginStream(reference.id, None)
        self.output(Op.gsave, _ROUND, Op.setlinejoin)  # as a renderer expects of a new page
        renderer = RendererPdf(self, 72, self.height, self.width)
        Painter(renderer, self._size.scale, self._size.height).paint(marks)
        renderer.finalize()
        self.output(Op.grestore)
        self.endStream()
        return reference

    def page(self, streams: list[Reference]) -> None:
        self._streams = streams
        self.newPage(self.width, self.height)
        self.endStream()

    def writeObject(self, object: Any, contents: Any) -> None:
        if isinstance(contents, dict) and contents.get("Type") == Name("Page"):
            contents = {**contents, "Contents": [*self._streams, contents["Contents"]]}
        super().writeObject(object, contents)


def write(reel: Reel, path: Path) -> None:
    about = {
        "Title": reel.title,
        "Subject": reel.alt,
        "Creator": reel.command,
        "CreationDate": None,
    }
    with path.open("wb") as file:
        document = _Document(file, about, reel.look.size)
        still = document.stream(reel.still)
        streams: dict[tuple[int, ...], Reference] = {}
        for groups in _grouped(reel):
            streams = {
                numbers: streams.get(numbers) or document.stream(marks)
                for numbers, marks in groups.items()
            }
            document.page([still, *streams.values()])
        document.finalize()


def _grouped(reel: Reel) -> Iterator[dict[tuple[int, ...], list[Mark]]]:
    """Each frame's marks, in stretches of those that have changed and of those that have not.

    A stretch goes by its marks' numbers, and a mark keeps its number until it changes.
    """
    unused = count()
    before: dict[int, Mark] = {}
    for frame in range(len(reel)):
        reel.report("drawing", frame / len(reel))
        marks, earlier = reel.moving(frame), list(before)
        found = matches(list(before.values()), marks)
        now = {next(unused) if at is None else earlier[at]: mark for at, mark in zip(found, marks)}
        stretches = [tuple(numbers) for _, numbers in groupby(now, before.__contains__)]
        yield {numbers: [now[number] for number in numbers] for numbers in stretches}
        before = now
