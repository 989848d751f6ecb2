"""The options that decide when snapshots are taken."""

from dataclasses import dataclass

from animate import limits
from animate.errors import AnimateError
from animate.options import Group, choice, option, several, whole
from animate.recording.schedule import ByChange, Evenly, Every, Schedule

EVERY = 100
SNAPSHOTS = 80


@dataclass(frozen=True)
class RecordingOptions(Group):
    every: int | None = option(
        None, whole(1, 10**9), f"iterations between snapshots (default {EVERY})"
    )
    pace: str = option(
        "even", choice(("even", "change")), "snapshots at even steps, or where the curve moves"
    )
    snapshots: int | None = option(
        None, whole(2, limits.SNAPSHOTS), f"how many (default {SNAPSHOTS} with --pace change)"
    )
    at: tuple[int, ...] | None = option(
        None,
        several(whole(0, 10**9), 100, distinct=True),
        "also write a still of each of these iterations",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.every and (self.snapshots or self.pace == "change"):
            raise AnimateError(
                "--every fixes when snapshots are taken, and so do --snapshots and --pace change. "
                "Leave out one or the other."
            )

    def schedule(self, last: int | None = None) -> Schedule | None:
        """None if they leave the choice open. `last` is the final iteration, if that is known."""
        if self.pace == "change":
            return ByChange(self.snapshots or SNAPSHOTS)
        if self.snapshots:
            return Evenly(self.snapshots, last)
        return Every(self.every) if self.every else None
