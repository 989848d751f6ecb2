"""The kinds of file that can be written. Each writer is imported only when it is used."""

import importlib.util
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple

from animate.errors import AnimateError

Lever = Literal["colours", "frames", "pixels"]


class Format(NamedTuple):
    suffix: str  # empty for a folder
    writer: str  # a function of (what it takes, a path)
    levers: tuple[Lever, ...] = ("colours", "frames", "pixels")  # what a size budget may give up
    takes: Literal["reel", "strip", "slides", "run"] = "reel"
    still: bool = False  # it shows the last frame alone
    clear: bool = False  # its background can be transparent, with smooth edges
    needs: str | None = None  # a package that a plain install lacks

    def check(self) -> None:
        if self.needs and not importlib.util.find_spec(self.needs.replace("-", "_")):
            raise AnimateError(
                f"Writing {self.suffix} needs an encoder, which comes with the video extra, "
                f"animate-fit[video]. Install it with: pip install {self.needs}"
            )

    def write(self, content: Any, path: Path) -> None:
        resolve_name(f"animate.formats.{self.writer}")(content, path)


FORMATS = {
    "gif": Format(".gif", "gif:write"),
    "png": Format("", "png:write_frames", ("colours", "pixels"), clear=True),
    "webp": Format(".webp", "webp:write", clear=True),
    "apng": Format(".apng", "apng:write", clear=True),
    "mp4": Format(".mp4", "mp4:write", needs="imageio-ffmpeg"),
    "pdf": Format(".pdf", "pdf:write", ("frames",), clear=True),
    "svg": Format(".svg", "svg:write", (), still=True, clear=True),
    "strip": Format(".strip.pdf", "pdf:write", (), takes="strip", clear=True),
    "html": Format(".html", "html:write", ("frames",)),
    "pptx": Format(".pptx", "pptx:write", takes="slides"),
    "csv": Format(".csv", "csv:write", (), takes="run"),
}
POSTER = Format(".png", "png:write_poster", ("colours", "pixels"), still=True, clear=True)


def check_transparency(kind: Format) -> None:
    if not kind.clear and kind.takes != "run":
        clear = ", ".join(name for name, each in FORMATS.items() if each.clear)
        raise AnimateError(
            f"A {kind.suffix} file has no clean transparency. "
            f"Use --transparent with a --format among {clear}."
        )


def by_suffix(path: Path) -> Format:
    for each in sorted([*FORMATS.values(), POSTER], key=lambda each: -len(each.suffix)):
        if path.name.lower().endswith(each.suffix) and (each.suffix or not path.suffix):
            return each
    suffixes = ", ".join(each.suffix or POSTER.suffix for each in FORMATS.values())
    raise AnimateError(
        f"No format has the suffix {path.suffix}. Use one of {suffixes}, "
        "or none for a folder of numbered frames."
    )
