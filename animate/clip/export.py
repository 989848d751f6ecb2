"""Writing one file, or one folder of frames, within its budget."""

from dataclasses import dataclass, replace
from pathlib import Path

from animate.clip.budget import Cut, ladder, meet
from animate.clip.deck import Talk
from animate.clip.footage import Footage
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
        return Cut(0, max(map(len, self.clips)), size)

    @property
    def pixels(self) -> int:
        """In all the frames that are to be drawn."""
        size = self.whole.size
        frames = 1 if self.format.still else sum(map(len, self.clips))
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
        cuts = ladder(best, self.format.levers)
        return meet(self.budget, cuts, lambda cut: self._attempt(cut, scratch, report), self.name)

    def least(self, scratch: Path) -> int:
        """The bytes of the smallest file that a budget can lead to."""
        return self._attempt(ladder(self.whole, self.format.levers)[-1], scratch, silent)

    def note(self, cut: Cut) -> str | None:
        """What was given up, if anything was."""
        losses = cut.losses(self.whole)
        return f"To fit its limit, {self.name} has {', '.join(losses)}." if losses else None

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

        page = filmstrip(self.source.made, self.source.title)
        look = replace(reel.look, size=page.size)
        return replace(reel, look=look, durations=[0], still=page.still, moving=page.moving)
