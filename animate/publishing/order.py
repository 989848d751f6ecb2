"""What a command asks for. Making an Order checks all that can be checked without the run."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from animate.clip.options import Playback
from animate.errors import AnimateError
from animate.formats import FORMATS, check_transparency
from animate.options import spell
from animate.publishing.destinations import DESTINATIONS
from animate.publishing.options import Output
from animate.recording.options import RecordingOptions
from animate.style.look import Look


class Order:
    def __init__(
        self, name: str, given: Mapping[str, Any], private: bool = False, lesson: Sequence[str] = ()
    ) -> None:
        """`name` is the folder's, unless --out gives one. It is `private` if it is a file's.

        `lesson` is the words that ask for a lesson, with any changes to its training.
        """
        self._lesson = lesson
        self.output = output = Output.pick(given)
        self.destination = destination = DESTINATIONS.get(output.for_ or "")
        size = given.get("size")
        if size is None and destination:
            size = destination.size
        self.look, self.playback = Look.pick({**given, "size": size}), Playback.pick(given)
        self.at = RecordingOptions.pick(given).at or ()
        self.formats = output.format or (destination.formats[:1] if destination else ("gif",))
        self.folder = output.out or Path("gallery", name)
        self.private = private and not output.out
        self._frames = output.out or Path("frames", name)
        self._check()

    @property
    def folders(self) -> list[Path]:
        """All that are written into."""
        if "png" in self.formats and self._frames != self.folder:
            return [self.folder, self._frames]
        return [self.folder]

    @property
    def iterations(self) -> tuple[int, ...]:
        """Those that the run must hold."""
        return tuple(sorted({*self.at, *(iteration for iteration, _ in self.playback.note)}))

    @property
    def words(self) -> tuple[str, ...]:
        """The options that shape a picture, other than its looks and its playback."""
        limits = Output(for_=self.output.for_, max_size=self.output.max_size).arguments()
        stills = ["--at", spell(self.at)] if self.at else []
        return (*self._lesson, *limits, *stills)

    def frames_place(self, scene: str) -> tuple[Path, str]:
        """The folder and the name of a scene's numbered frames."""
        return self._frames, f"frames/{scene}" if self.output.out else scene

    def is_for_destination(self, format: str) -> bool:
        return bool(self.destination and format in self.destination.formats)

    def budget(self, format: str | None = None) -> int | None:
        """The bytes that a file of this format may take, or by default a poster."""
        limits = [self.output.max_size]
        if self.destination and (format is None or self.is_for_destination(format)):
            limits.append(self.destination.limit)
        return min(filter(None, limits), default=None)

    def most_frames(self, format: str) -> int | None:
        if not (self.destination and self.is_for_destination(format)):
            return None
        most = self.destination.most_frames(self.look.size)
        return most - 1 if most and format == "pptx" else most  # a slide shows one frame twice

    def _check(self) -> None:
        if self.destination:
            self.destination.check(str(self.output.for_), self.formats, self.look.size)
        for name in self.formats:
            FORMATS[name].check()
            if self.look.transparent:
                check_transparency(FORMATS[name])
        plays = set(self.formats) - {"svg", "strip", "csv"}
        for iteration, _ in self.playback.note:
            if not plays and iteration not in self.at:
                raise AnimateError(
                    f"--note pauses a clip, and --format {spell(self.formats)} writes none. "
                    f"Add --at {iteration} for a still with the note, or a format such as gif."
                )
