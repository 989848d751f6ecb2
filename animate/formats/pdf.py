"""Vector PDF, with a page for each frame and a point for each pixel."""

# mypy: allow-untyped-calls

from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import Name, Op, PdfFile, RendererPdf

from animate.formats.reel import Reel
from animate.painters.paint import Painter

_ROUND = 1


class _Document(PdfFile):
    """What never moves is stored once, and every page's contents start with it."""

    still: Any

    def writeObject(self, object: Any, contents: Any) -> None:
        if isinstance(contents, dict) and contents.get("Type") == Name("Page"):
            contents = {**contents, "Contents": [self.still, contents["Contents"]]}
        super().writeObject(object, contents)


def write(reel: Reel, path: Path) -> None:
    size = reel.look.size
    width, height = size.width / 72, size.height / 72
    about = {
        "Title": reel.title,
        "Subject": reel.alt,
        "Creator": reel.command,
        "CreationDate": None,
    }

    def paint(marks: Any) -> None:
        renderer = RendererPdf(document, 72, height, width)
        Painter(renderer, size.scale, size.height).paint(marks)
        renderer.finalize()

    with path.open("wb") as file:
        document = _Document(file, about)
        document.width, document.height = width, height
        document.still = document.reserveObject("still marks")
        document.beginStream(document.still.id, None)
        document.output(Op.gsave, _ROUND, Op.setlinejoin)  # as a renderer expects of a new page
        paint(reel.still)
        document.output(Op.grestore)
        document.endStream()
        for frame in range(len(reel)):
            reel.report("drawing", frame / len(reel))
            document.newPage(width, height)
            paint(reel.moving(frame))
        document.finalize()
