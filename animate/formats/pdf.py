"""Vector PDF, with a page for each frame and a point for each pixel."""

from pathlib import Path

from matplotlib.backends.backend_pdf import PdfFile, RendererPdf

from animate.formats.reel import Reel


def write(reel: Reel, path: Path) -> None:
    width, height = reel.look.size.width / 72, reel.look.size.height / 72
    about = {
        "Title": reel.title,
        "Subject": reel.alt,
        "Creator": reel.command,
        "CreationDate": None,
    }
    with path.open("wb") as file:
        document = PdfFile(file, about)  # type: ignore[no-untyped-call]
        for frame in range(len(reel)):
            reel.report("drawing", frame / len(reel))
            document.newPage(width, height)  # type: ignore[no-untyped-call]
            renderer = RendererPdf(document, 72, height, width)  # type: ignore[no-untyped-call]
            reel.draw(frame, renderer)
            renderer.finalize()  # type: ignore[no-untyped-call]
        document.finalize()  # type: ignore[no-untyped-call]
