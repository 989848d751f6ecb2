"""Where pictures go, and what each place takes."""

from typing import NamedTuple

from animate.errors import AnimateError
from animate.publishing import snippets
from animate.style.sizes import Size

MB = 1_000_000


class Destination(NamedTuple):
    formats: tuple[str, ...]  # those that it takes; the first is the default
    size: str
    limit: int | None  # bytes in one file
    snippet: snippets.Snippet
    dark_too: bool = False
    largest: tuple[int, int] | None = None
    frames: int | None = None
    pixels: int | None = None  # in all frames together

    def most_frames(self, size: Size) -> int | None:
        limits = [self.frames, self.pixels and self.pixels // (size.width * size.height)]
        return min(filter(None, limits), default=None)

    def check(self, name: str, formats: tuple[str, ...], size: Size) -> None:
        if not set(formats) & set(self.formats):
            raise AnimateError(
                f"--for {name} takes {' or '.join(self.formats)}. Add one to --format, "
                "or leave --format out."
            )
        if self.largest and (size.width > self.largest[0] or size.height > self.largest[1]):
            raise AnimateError(
                f"--for {name} takes up to {self.largest[0]}x{self.largest[1]} pixels. "
                "Give a smaller --size, or leave it out."
            )


DESTINATIONS = {
    "zenn": Destination(("gif", "webp"), "blog", 3 * MB, snippets.ZENN),
    "qiita": Destination(("gif",), "blog", 10 * MB, snippets.MARKDOWN),
    "hatena": Destination(("gif",), "blog", 10 * MB, snippets.MARKDOWN),
    "github": Destination(("gif", "webp"), "blog", 5 * MB, snippets.PICTURE, dark_too=True),
    "x": Destination(
        ("gif",),
        "1280x720",
        15 * MB,
        snippets.TEXT,
        largest=(1280, 1080),
        frames=350,
        pixels=300_000_000,
    ),
    "powerpoint": Destination(("pptx", "gif", "mp4"), "slide", None, snippets.TEXT),
    "keynote": Destination(("pptx", "gif", "mp4"), "slide", None, snippets.TEXT),
    "google-slides": Destination(("gif", "pptx"), "slide", 50 * MB, snippets.TEXT, frames=1000),
    "beamer": Destination(("pdf",), "slide", None, snippets.BEAMER),
    "revealjs": Destination(("mp4",), "slide", None, snippets.REVEAL),
}
