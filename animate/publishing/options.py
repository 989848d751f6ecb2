"""The options that decide which files are written, and where."""

from dataclasses import dataclass
from pathlib import Path

from animate.clip.options import BYTES
from animate.files import user_path
from animate.formats import FORMATS
from animate.options import Group, Kind, choice, option, several
from animate.publishing.destinations import DESTINATIONS
from animate.scenes import SCENES

_FOLDER = Kind("a folder's path", lambda value: user_path(value, "--out"), "DIR")


@dataclass(frozen=True)
class Output(Group):
    scene: tuple[str, ...] | None = option(
        None,
        several(choice(SCENES), len(SCENES), distinct=True),
        "what to show (default those that suit the run, such as fit,loss,units)",
    )
    format: tuple[str, ...] | None = option(
        None, several(choice(FORMATS), len(FORMATS), distinct=True), "what to write (default gif)"
    )
    out: Path | None = option(
        None, _FOLDER, "the folder (default gallery/NAME, after the source, dataset or lesson)"
    )
    for_: str | None = option(
        None, choice(DESTINATIONS), "the format, size, limit and snippet for a destination"
    )
    max_size: int | None = option(
        None, BYTES, "the limit for each picture, video, page or deck, such as 500KB"
    )
