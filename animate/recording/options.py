"""The options that decide when snapshots are taken."""

from dataclasses import dataclass

from animate import limits
from animate.errors import AnimateError
from animate.options import Group, choice, option, whole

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

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.every and (self.snapshots or self.pace == "change"):
            raise AnimateError(
                "--every fixes when snapshots are taken, and so do --snapshots and --pace change. "
                "Leave out one or the other."
            )
