"""The options that decide which files are written, and where."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from animate.clip.options import BYTES
from animate.formats import FORMATS
from animate.options import Group, Kind, choice, option, require, several
from animate.publishing.destinations import DESTINATIONS
from animate.scenes import SCENES


def _folder(value: Any) -> Path:
    require(os.fspath(value) and "\0" not in os.fspath(value))
    return Path(os.path.expanduser(value))  # noqa: PTH111  (Path's own raises for an unknown user)


@dataclass(frozen=True)
class Output(Group):
    scene: tuple[str, ...] | None = option(
        None,
        several(choice(SCENES), len(SCENES), distinct=True),
        "what to show (default fit,loss,units)",
    )
    format: tuple[str, ...] | None = option(
        None, several(choice(FORMATS), len(FORMATS), distinct=True), "what to write (default gif)"
    )
    out: Path | None = option(
        None, Kind("a folder's path", _folder, "DIR"), "the folder (default gallery/NAME)"
    )
    for_: str | None = option(
        None, choice(DESTINATIONS), "the format, size, limit and snippet for a destination"
    )
    max_size: int | None = option(
        None, BYTES, "the limit for each picture, video, page or deck, such as 500KB"
    )
