"""Writing one file, or one folder of frames, within its budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

from animate.clip.budget import FLUID, Cut, ladder, meet
from animate.clip.deck import Talk
from animate.clip.footage import Footage
from animate.files import staging
from animate.formats import Format
from animate.progress import Report, silent


@dataclass(frozen=True)
class Export:
    source: Footage | Talk
    format: Format
    folder: Path
    name: str  # inside the folder
    budget: int | None = None
    most_frames: int | None = None  # a destination's limit

    @property
    def target(self) -> Path:
        return self.folder / self.name

    @property
    def clips(self) -> list[Footage]:
        return self.source.clips if isinstance(self.source, Talk) else [self.source]

    @property
    def whole(self) -> Cut:
        size = self.source.size if isinstance(self.source, Talk) else self.source.look.size
        return Cut(0, max(map(len, self._pictures)), size)

    @property
    def pixels(self) -> int:
        """In all the frames that are to be drawn."""
        size = self.whole.size
        frames = sum(map(len, self.clips))
        return size.width * size.height * frames

    @property
    def effort(self) -> float:
        """A rough rank, so that the longest work can be started first."""
        return self.pixels * max(clip.busyness for clip in self.clips)

    def write(self, scratch: Path, report: Report) -> Cut:
        """Write the file at a scratch path, and return what it was written with."""
        best = self.whole
        if self.most_frames and "frames" in self.format.levers:
            best = best._replace(frames=min(best.frames, self.most_frames))
        if self.budget is None:
            self._attempt(best, scratch, report)
            return best
        cuts = self._ladder(best)
        return meet(self.budget, cuts, lambda cut: self._attempt(cut, scratch, report), self.name)

    def least(self, scratch: Path) -> int:
        """The bytes of the smallest file that a budget can lead to."""
        return self._attempt(self._ladder(self.whole)[-1], scratch, silent)

    def note(self, cut: Cut) -> str | None:
        """What was given up, if anything was."""
        losses = cut.losses(self.whole)
        return f"To fit its limit, {self.name} has {', '.join(losses)}." if losses else None

    @property
    def _pictures(self) -> list[Footage]:
        """In a deck each stage is a picture of its own."""
        if isinstance(self.source, Talk):
            return [part for clip in self.clips for part in clip.stages() or [clip]]
        return [self.source]

    def _ladder(self, best: Cut) -> list[Cut]:
        """Eased moves keep a third of their frames while pixels last, and every caption stays."""
        fluid, needed = FLUID, 2
        for picture in self._pictures:
            if any(frame.moment.progress < 1 for frame in picture.frames):
                fluid = max(fluid, len(picture) // 3)
            captions = groupby(frame.caption for frame in picture.frames)
            needed = max(needed, 2 + sum(1 for caption, _ in captions if caption))
        return ladder(best, self.format.levers, fluid, needed)

    def _attempt(self, cut: Cut, scratch: Path, report: Report) -> int:
        """Returns the file's bytes, or those of the largest frame."""
        self.format.write(self._content(cut, report), scratch)
        files = scratch.iterdir() if scratch.is_dir() else [scratch]
        return max(each.stat().st_size for each in files)

    def _content(self, cut: Cut, report: Report) -> object:
        if isinstance(self.source, Talk):
            return self.source.deck(cut, report)
        reel = self.source.reel(cut, report=report)
        if self.format.takes != "strip":
            return reel
        from animate.clip.strip import filmstrip

        page = filmstrip(self.source.made, self.source.title, self.source.answer)
        look = replace(reel.look, size=page.size)
        return replace(reel, look=look, durations=[0], still=page.still, moving=page.moving)


def largest_least(exports: Sequence[Export]) -> tuple[int, str]:
    """The smallest budget that all can meet, and the name of the file that needs it."""
    with staging(exports[0].folder) as scratch:
        return max(
            (each.least(scratch / f"{number}{each.format.suffix}"), each.name)
            for number, each in enumerate(exports)
        )
