"""What a callback may tell its Recorder."""

from collections.abc import Callable
from typing import Any, NamedTuple

from animate.recording.losses import Given


class Link(NamedTuple):
    advance: Callable[..., int]  # counts some updates, and returns the iteration reached
    hold_out: Callable[[tuple[Any, Any], int | None], None]
    loss: Given
    validation_loss: Given
