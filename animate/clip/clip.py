"""What `animate.render` returns."""

import base64
import os
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

from animate.clip.budget import Cut
from animate.clip.export import Export
from animate.clip.footage import Footage
from animate.clip.options import BYTES
from animate.files import staging
from animate.formats import FORMATS, by_suffix, png
from animate.formats.reel import Pixels, Reel
from animate.options import choice, convert
from animate.progress import silent

_INLINE_FRAMES = 301  # a notebook keeps every frame that it is shown


class Clip(Footage):
    """Frames are drawn when they are asked for, in any order."""

    @cached_property
    def _reel(self) -> Reel:
        return self.reel(Cut(0, len(self), self.look.size), self._canvas)

    def frame(self, index: int) -> Pixels:
        """A frame's pixels, as (height, width, RGB). Frame -1 is the poster."""
        return self._reel.pixels(range(len(self))[index])[..., :3].copy()

    def save(
        self,
        path: str | os.PathLike[str],
        format: str | None = None,
        max_size: int | str | None = None,
    ) -> Path:
        """Write a file, in the format of its suffix unless one is named.

        ".png" is the poster, and a path with no suffix is a folder of numbered frames. What is
        given up to meet `max_size`, such as "500KB", is told on standard error.
        """
        target = Path(path).expanduser()
        kind = FORMATS[convert("format", choice(FORMATS), format)] if format else by_suffix(target)
        if format and target.suffix.lower() == ".png" and not kind.suffix:
            kind = by_suffix(target)
        export = Export(
            [self], kind, target, None if max_size is None else convert("max_size", BYTES, max_size)
        )
        with staging(target.parent) as scratch:
            export.check()
            cut = export.write(scratch / f"new{kind.suffix}", silent)
            export.install(scratch / f"new{kind.suffix}")
        if note := export.note(cut):
            print(note, file=sys.stderr)
        return target

    def poster(self) -> bytes:
        """The last frame as a PNG."""
        return png.encode(self._reel.pixels(len(self) - 1))

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        from animate.formats.html import player

        reel = self.reel(Cut(0, _INLINE_FRAMES, self.look.size), self._canvas)
        return {
            "text/html": "".join(player(reel)),
            "image/png": base64.b64encode(self.poster()).decode(),
        }
