"""What `animate.render` returns."""

import base64
import sys
from collections.abc import Sequence
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import Any, SupportsIndex, overload

import numpy as np

from animate.clip.budget import Cut
from animate.clip.deck import Chapter, Talk
from animate.clip.export import Export
from animate.clip.footage import Footage
from animate.clip.options import BYTES
from animate.errors import AnimateError
from animate.files import FilePath, check_target, staging, user_path
from animate.formats import FORMATS, POSTER, Format, by_suffix, check_transparency, png
from animate.formats.reel import Pixels, Reel
from animate.options import choice, convert, whole
from animate.progress import silent

_INLINE_FRAMES = 1501  # a notebook keeps every frame that it is shown


class Clip(Sequence[Pixels]):
    """A sequence of frames, each an array (height, width, RGB), or RGBA if it is transparent.

    Frames are drawn when they are asked for, in any order and from any thread.
    """

    def __init__(self, footage: Footage) -> None:
        self._footage = footage

    @property
    def title(self) -> str:
        return self._footage.title

    @property
    def alt(self) -> str:
        """What the clip shows, for those who cannot see it."""
        return self._footage.alt

    @property
    def command(self) -> str:
        """The command that makes this clip again."""
        return self._footage.command

    @property
    def size(self) -> tuple[int, int]:
        """Width and height in pixels."""
        return self._footage.size

    @property
    def durations(self) -> list[float]:
        """Each frame's time in seconds."""
        return self._footage.durations

    def __len__(self) -> int:
        return len(self._footage)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Pixels: ...
    @overload
    def __getitem__(self, index: slice) -> list[Pixels]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Pixels | list[Pixels]:
        if isinstance(index, slice):
            return [self.frame(each) for each in range(len(self))[index]]
        return self.frame(index)

    def __contains__(self, pixels: object) -> bool:
        return self.count(pixels) > 0

    def count(self, pixels: Any) -> int:
        return sum(np.array_equal(frame, pixels) for frame in self)

    def index(self, pixels: Any, start: int = 0, stop: int | None = None) -> int:
        for position in range(len(self))[start:stop]:
            if np.array_equal(self[position], pixels):
                return position
        raise ValueError("No frame of this clip has those pixels.")

    def frame(self, index: SupportsIndex) -> Pixels:
        """The same as clip[index]. Frame -1 is the poster."""
        if not isinstance(index, Integral):
            raise AnimateError(f"A frame's position is a whole number, not {index!r:.60}.")
        position = int(index)
        if not -len(self) <= position < len(self):
            raise IndexError(f"This clip has {len(self):,} frames, so none is number {position:,}.")
        channels = 4 if self._footage.look.transparent else 3
        return self._reel.pixels(position % len(self))[..., :channels].copy()

    def at(self, iteration: int) -> "Clip":
        """A still of one iteration: a Clip of one frame, to save as .png, .svg or .pdf."""
        return Clip(self._footage.still(convert("at", whole(0, 10**12), iteration)))

    def poster(self) -> bytes:
        """The last frame as a PNG."""
        return png.encode(self._reel.pixels(len(self) - 1))

    def save(
        self, path: FilePath, format: str | None = None, max_size: int | str | None = None
    ) -> Path:
        """Write a file, in the format of its suffix unless one is named.

        ".png" and ".svg" are the last frame, and a path with no suffix is a folder of numbered
        frames. What is given up to meet `max_size`, such as "500KB", is told on standard error.
        """
        target, footage = user_path(path, "save()"), self._footage
        kind = _format(target, format)
        kind.check()
        if footage.look.transparent:
            check_transparency(kind)
        if kind.suffix:
            check_target(target)
        budget = None if max_size is None else convert("max_size", BYTES, max_size)
        source = Talk([Chapter([footage])]) if kind.takes == "slides" else footage
        export = Export(source, kind, target.parent, target.name, budget)
        with staging(target.parent if kind.suffix else target) as scratch:
            written = scratch / f"new{kind.suffix}"
            cut = export.write(written, silent)
            if kind.suffix:
                written.replace(target)
            else:
                _install_frames(written, target)
        if note := export.note(cut):
            print(note, file=sys.stderr)
        return target

    @cached_property
    def _reel(self) -> Reel:
        return self._footage.reel(Cut(0, len(self), self._footage.look.size))

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        bundle = {"image/png": base64.b64encode(self.poster()).decode()}
        if len(self) > 1:
            from animate.formats.html import player

            reel = self._footage.reel(Cut(0, _INLINE_FRAMES, self._footage.look.size))
            bundle["text/html"] = "".join(player(reel))
        return bundle

    def __reduce__(self) -> tuple[Any, ...]:
        return Clip, (self._footage,)

    def __repr__(self) -> str:
        frames = "{:,} frames of {}x{}".format(len(self), *self.size)
        return f"<Clip: {self.title!r}, {frames}, {sum(self.durations):.1f} s>"


def _format(target: Path, name: str | None) -> Format:
    kind = by_suffix(target) if name is None else FORMATS[convert("format", choice(FORMATS), name)]
    if kind.takes == "run":
        raise AnimateError('A Clip holds pictures. For tables, use publish(run, format="csv").')
    if not kind.suffix and target.suffix.lower() == POSTER.suffix:
        return POSTER
    return kind


def _install_frames(written: Path, folder: Path) -> None:
    """Our own frames of a longer clip are removed, and no one else's file is replaced."""
    ours = set(png.our_frames(folder))
    frames = {each: folder / each.name for each in sorted(written.iterdir())}
    for target in frames.values():
        if target not in ours and target.exists():
            raise AnimateError(f"{target} is in the way of the frames. Choose another folder.")
    for each, target in frames.items():
        each.replace(target)
    for stale in ours.difference(frames.values()):
        stale.unlink()
