"""A scene of a run, with a timeline."""

import base64
import os
import shlex
import sys
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from animate.files import staging
from animate.formats import FORMATS, by_suffix, png
from animate.formats.reel import Pixels, Reel
from animate.options import choice, convert
from animate.progress import Report, silent
from animate.recording.run import Comparison, Run, members
from animate.rendering import captions
from animate.rendering.budget import Cut
from animate.rendering.canvas import Canvas
from animate.rendering.export import Export
from animate.rendering.options import BYTES, Playback
from animate.scenes.base import Scene, sparse
from animate.scenes.choose import make_scene
from animate.style.look import Look
from animate.style.sizes import Size

_INLINE_FRAMES = 301  # a notebook keeps every frame that it is shown


class Clip:
    """Frames are drawn when they are asked for, in any order. Make one with `animate.render`."""

    def __init__(
        self,
        subject: Run | Comparison,
        scene: Any,
        look: Look,
        playback: Playback,
        words: tuple[str, ...] = (),
    ) -> None:
        """`words` are further options of the command that made it."""
        self.subject, self.scene, self.look, self.playback, self._words = (
            subject,
            scene,
            look,
            playback,
            words,
        )
        made = self.new_scene()
        self.title = made.title if look.title is None else look.title
        self.alt = look.sentences(
            look.sentence(look.title or ""), made.alt, captions.result(subject, look)
        )
        self._canvas = Canvas(made, self.title, look.size)
        self._tick = made.beat / playback.fps
        self.busyness = len(self._canvas.moving(len(self) - 1))  # the marks in a frame

    def __len__(self) -> int:
        return len(self._canvas.scene.steps)

    @property
    def size(self) -> tuple[int, int]:
        return self.look.size.width, self.look.size.height

    @property
    def durations(self) -> list[float]:
        """Each frame's time in seconds."""
        return [self._tick] * (len(self) - 1) + [self._tick + self.playback.hold]

    def frame(self, index: int) -> Pixels:
        """A frame's pixels, as (height, width, RGB). Frame -1 is the poster."""
        return self._canvas.pixels(range(len(self))[index])[..., :3].copy()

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

    @property
    def command(self) -> str:
        """The command that makes this clip again, with no folder names."""
        trained = {str(run.settings.get("arguments")) for run in members(self.subject).values()}
        arguments = self._canvas.scene.run.settings.get("arguments")
        by_hand = isinstance(self.subject, Comparison) and "key" not in self.subject.settings
        named = isinstance(self.scene, str) and isinstance(self.look.theme, str)
        if arguments is None or len(trained) > 1 or by_hand or not named:
            return "animate.render(...) in Python"
        words = [
            *arguments,
            "--scene",
            self.scene,
            *self.look.arguments(),
            *self.playback.arguments(),
            *self._words,
        ]
        return "python -m animate " + shlex.join(map(str, words))

    def but(self, scene: Any, **look: Any) -> "Clip":
        return Clip(self.subject, scene, replace(self.look, **look), self.playback, self._words)

    def new_scene(self) -> Scene:
        return make_scene(self.scene, self.subject, self.look)

    def canvas(self, size: Size, *, titled: bool = True) -> Canvas:
        if titled and size == self.look.size:
            return self._canvas
        return Canvas(self.new_scene(), self.title, size, titled=titled)

    def reel(self, cut: Cut, canvas: Canvas, report: Report = silent) -> Reel:
        """What a writer sees. A frame that is left out gives its time to the one before it."""
        kept, durations = sparse(len(self), cut.frames).tolist(), self.durations
        return Reel(
            replace(self.look, size=cut.size),
            [sum(durations[start:end]) for start, end in pairwise([*kept, len(self)])],
            pixels=lambda frame: canvas.pixels(kept[frame]),
            still=canvas.still,
            moving=lambda frame: canvas.moving(kept[frame]),
            caption=lambda frame: " · ".join(map(" ".join, canvas.scene.readings(kept[frame]))),
            title=self.title,
            alt=self.alt,
            command=self.command,
            loop=not self.playback.once,
            coarseness=cut.coarseness,
            report=report,
        )

    def poster(self) -> bytes:
        """The last frame as a PNG."""
        return png.encode(self._canvas.pixels(len(self) - 1))

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        from animate.formats.html import player

        reel = self.reel(Cut(0, _INLINE_FRAMES, self.look.size), self._canvas)
        return {
            "text/html": "".join(player(reel)),
            "image/png": base64.b64encode(self.poster()).decode(),
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return Clip, (self.subject, self.scene, self.look, self.playback, self._words)

    def __repr__(self) -> str:
        frames = "{:,} frames of {}x{}".format(len(self), *self.size)
        return f"<Clip: {self.title!r}, {frames}, {sum(self.durations):.1f} s>"
