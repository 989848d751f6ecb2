"""Writing one file within its budget, and putting it in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from animate.clip.budget import Cut, ladder, meet
from animate.clip.deck import Quiz, deck
from animate.clip.footage import Footage
from animate.clip.strip import filmstrip
from animate.errors import AnimateError
from animate.files import check_target
from animate.formats import POSTER, Format, png
from animate.progress import Report
from animate.style.sizes import SIZES


@dataclass(frozen=True)
class Export:
    clips: Sequence[Footage]  # one, except in a deck
    format: Format
    target: Path
    budget: int | None = None
    most_frames: int | None = None  # a destination's limit
    quiz: Quiz | None = None

    @property
    def whole(self) -> Cut:
        size = self.clips[0].look.size
        if self.format.takes == "slides" and (
            size == SIZES["blog"] or size.width * 9 != size.height * 16
        ):
            size = SIZES["slide"]
        return Cut(0, max(map(len, self.clips)), size)

    @property
    def pixels(self) -> int:
        """In all the frames that are to be drawn."""
        size = self.whole.size
        return (
            size.width * size.height * (1 if self.format == POSTER else sum(map(len, self.clips)))
        )

    @property
    def effort(self) -> float:
        """A rough rank, so that the longest work can be started first."""
        return self.pixels * max(clip.busyness for clip in self.clips)

    def check(self) -> None:
        self.format.check()
        if self.format.suffix:
            check_target(self.target)
        elif self.target.exists() and not self.target.is_dir():
            raise AnimateError(
                f"Cannot write frames into {self.target}: a file has that name. "
                "Choose another place."
            )

    def write(self, scratch: Path, report: Report) -> Cut:
        """Write the file at a scratch path, and return what it was written with."""

        def attempt(cut: Cut) -> int:
            self.format.write(self._content(cut, report), scratch)
            return max(
                each.stat().st_size
                for each in (scratch.iterdir() if scratch.is_dir() else [scratch])
            )

        best = self.whole
        if self.most_frames and "frames" in self.format.levers:
            best = best._replace(frames=min(best.frames, self.most_frames))
        if self.budget is None:
            attempt(best)
            return best
        return meet(self.budget, ladder(best, self.format.levers), attempt, self.target.name)

    def _content(self, cut: Cut, report: Report) -> object:
        clip = self.clips[0]
        if self.format.takes == "slides":
            return deck(self.clips, cut, self.quiz, report)
        reel = clip.reel(cut, clip.canvas(cut.size), report)
        if self.format.takes == "strip":
            sheet = filmstrip(clip.new_scene(), clip.title)
            return replace(
                reel,
                look=replace(reel.look, size=sheet.size),
                durations=[0],
                still=sheet.still,
                moving=sheet.moving,
            )
        return reel

    def install(self, scratch: Path) -> list[Path]:
        """Rename what was written into place. Our own frames of a longer run are removed."""
        if self.format.suffix:
            return [scratch.replace(self.target)]
        self.target.mkdir(exist_ok=True)
        stale = set(png.our_frames(self.target))
        frames = [each.replace(self.target / each.name) for each in sorted(scratch.iterdir())]
        for each in stale.difference(frames):
            each.unlink()
        return frames

    def note(self, cut: Cut) -> str | None:
        """What was given up, if anything was."""
        losses = cut.losses(self.whole)
        return f"To fit its limit, {self.target.name} has {', '.join(losses)}." if losses else None
