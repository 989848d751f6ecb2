"""A scene of a run, with a timeline."""

import shlex
from dataclasses import replace
from itertools import pairwise
from typing import Any

from animate.clip import captions
from animate.clip.budget import Cut
from animate.clip.canvas import Canvas
from animate.clip.options import Playback
from animate.formats.reel import Reel
from animate.model.comparison import Comparison, members
from animate.model.run import Run
from animate.progress import Report, silent
from animate.scenes.base import Scene, sparse
from animate.scenes.choose import make_scene
from animate.style.look import Look
from animate.style.sizes import Size


class Footage:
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

    def but(self, scene: Any, **look: Any) -> "Footage":
        return Footage(self.subject, scene, replace(self.look, **look), self.playback, self._words)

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

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.subject, self.scene, self.look, self.playback, self._words)

    def __repr__(self) -> str:
        frames = "{:,} frames of {}x{}".format(len(self), *self.size)
        return f"<Clip: {self.title!r}, {frames}, {sum(self.durations):.1f} s>"
