"""A scene of a run, with a timeline."""

import copy
from dataclasses import replace
from itertools import pairwise
from typing import Any

from animate.clip import captions
from animate.clip.budget import Cut
from animate.clip.canvas import Canvas
from animate.clip.command import command
from animate.clip.notes import position_of, with_answer, with_notes
from animate.clip.options import Playback
from animate.clip.pointers import Answer
from animate.clip.timeline import Frame, Timeline, thinned
from animate.formats.reel import Reel
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.progress import Report, silent
from animate.scenes.choose import make_scene
from animate.style.look import Look
from animate.style.sizes import SIZES, Size


class Footage:
    """Frames are drawn when they are asked for, in any order. Make one with `animate.render`."""

    def __init__(
        self,
        subject: Run | Comparison,
        scene: Any,
        look: Look,
        playback: Playback,
        words: tuple[str, ...] = (),
        answer: Answer | None = None,
        window: range | None = None,
        captioned: bool = True,
    ) -> None:
        """`words` are further options of the command that made it. `window` picks some frames."""
        self.subject, self.scene, self.look, self.playback = subject, scene, look, playback
        self._words, self.answer, self._captioned = words, answer, captioned
        self.made = made = make_scene(scene, subject, look)
        self.title = made.title if look.title is None else look.title
        beats = with_notes(made.beats(1 / playback.fps), playback.note, made)
        self.timeline = Timeline(with_answer(beats, answer), playback.fps)
        self._window = range(len(self.timeline.frames)) if window is None else window
        self._canvas = self._laid_out(look.size)
        self.busyness = len(self._canvas.moving(self._window[-1]))  # the marks in a frame

    def __len__(self) -> int:
        return len(self._window)

    @property
    def frames(self) -> list[Frame]:
        return self.timeline.frames[self._window.start : self._window.stop]

    @property
    def alt(self) -> str:
        """A still before the end gives its iteration, and not a result that it does not show."""
        look, made, answer = self.look, self.made, self.answer.text if self.answer else ""
        if made.staged:  # an explainer's own text says how it ends
            outcome = answer
        elif made.follows_training and self._window.stop < len(self.timeline.frames):
            outcome = look.say("result.still", at=self.frames[-1].moment.step)
        else:
            outcome = look.sentences(captions.result(self.subject, look), answer)
        return look.sentences(look.sentence(look.title or ""), made.alt, outcome)

    @property
    def size(self) -> tuple[int, int]:
        return self.look.size.width, self.look.size.height

    @property
    def durations(self) -> list[float]:
        """Each frame's time in seconds."""
        *earlier, last = (frame.seconds for frame in self.frames)
        return [*earlier, last + self.playback.hold]

    @property
    def command(self) -> str:
        """The command that makes this clip again, with no folder names."""
        return command(self.subject, self.scene, self.look, self.playback, self._words)

    def but(self, scene: Any = None, captioned: bool = True, **look: Any) -> "Footage":
        """Another scene of the same run, or other looks, or the same without its captions."""
        window = self._window if scene in (None, self.scene) else None
        given = (self.subject, scene or self.scene, replace(self.look, **look), self.playback)
        return Footage(*given, self._words, self.answer, window, captioned)

    def part(self, window: range) -> "Footage":
        """Some frames, by their positions in the timeline, laid out as they are in the whole."""
        part = copy.copy(self)
        part._window = window
        return part

    def still(self, iteration: int) -> "Footage":
        """The one frame that shows an iteration."""
        position = position_of(
            iteration, [frame.moment for frame in self.timeline.frames], self.made
        )
        return self.part(range(position, position + 1))

    def first(self) -> "Footage":
        return self.part(self._window[:1])

    def last(self) -> "Footage":
        return self.part(self._window[-1:])

    def stages(self) -> list["Footage"]:
        """Each stage of an explainer. Other scenes have none."""
        return [self.part(stage) for stage in self.timeline.stages() if self.made.staged]

    def canvas(self, size: Size) -> Canvas:
        return self._canvas if size == self.look.size else self._laid_out(size)

    def _laid_out(self, size: Size) -> Canvas:
        frames = self.timeline.frames
        if not self._captioned:
            frames = [frame._replace(caption="") for frame in frames]
        return Canvas(self.made, frames, self.title, size, self.answer)

    def reel(self, cut: Cut, report: Report = silent) -> Reel:
        """What a writer sees. A frame that is left out gives its time to the one before it."""
        frames, durations, drawn = self.frames, self.durations, self.canvas(cut.size)
        kept = thinned(frames, cut.frames)
        moments = [frames[at].moment for at in kept]
        stops = [at for at, (a, b) in enumerate(pairwise(moments)) if a.stage != b.stage]

        def caption(frame: int) -> str:
            counter = map(" ".join, self.made.readings(moments[frame]))
            return " · ".join(filter(None, [*counter, frames[kept[frame]].caption]))

        def narrow() -> Reel:
            return self.reel(cut._replace(size=SIZES["phone"]), report=report)

        return Reel(
            replace(self.look, size=cut.size),
            [sum(durations[start:end]) for start, end in pairwise([*kept, len(self)])],
            still=drawn.still,
            moving=lambda frame: drawn.moving(self._window[kept[frame]]),
            caption=caption,
            title=self.title,
            alt=self.alt,
            command=self.command,
            loop=not self.playback.once,
            coarseness=cut.coarseness,
            report=report,
            iterations=[moment.step if self.made.follows_training else None for moment in moments],
            stops=[*stops, len(kept) - 1] if self.made.staged else (),
            narrow=None if cut.size.narrow else narrow,
        )

    def __copy__(self) -> "Footage":
        """A copy shares the layout, which pickling leaves to be made again."""
        twin = object.__new__(Footage)
        vars(twin).update(vars(self))
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        given = (self.subject, self.scene, self.look, self.playback, self._words, self.answer)
        return type(self), (*given, self._window, self._captioned)
