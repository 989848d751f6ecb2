"""The options that decide how a clip plays, and how large its files may be."""

import re
from dataclasses import dataclass
from typing import Any

from animate.options import SWITCH, Group, Kind, number, option, pairs, require, text, whole

_UNITS = {"": 1, "k": 1000, "m": 1000**2, "g": 1000**3, "ki": 1024, "mi": 1024**2, "gi": 1024**3}
_COUNT = whole(0, 10**12)
# As the counter writes it, an iteration may have commas.
_ITERATION = Kind(_COUNT.expects, lambda at: _COUNT.convert(str(at).replace(",", "")), "ITERATION")


@dataclass(frozen=True)
class Playback(Group):
    fps: float = option(10, number(0.1, 60), "frames a second")
    hold: float = option(2, number(0, 60), "seconds that the last frame stays, on top of its own")
    once: bool = option(False, SWITCH, "play once and stop on the result, in place of looping")
    note: tuple[tuple[int, str], ...] = option(
        (), pairs(_ITERATION, text(), 40, ": "), "pause at an iteration, and show this text there"
    )


def _bytes(value: Any) -> int:
    match = re.fullmatch(r"([\d.]+) *([kmg]i?|)b?", str(value).strip().lower())
    require(match)
    assert match
    count = round(float(match[1]) * _UNITS[match[2]])
    require(count > 0)
    return count


BYTES = Kind("a size such as 500KB or 3MB", _bytes, "SIZE")


def spell_bytes(count: int) -> str:
    """Rounded up, so that it can be given back as a budget."""
    if count < 1000:
        return f"{count}B"
    return f"{-(-count // 1000)}KB" if count < 1_000_000 else f"{-(-count // 100_000) / 10:g}MB"
