"""Time in a scene: the moments that it can show, and how long each one lasts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

Ease = Callable[[float], float]  # from the share of a move's time to the share of its way


class Moment(NamedTuple):
    step: int = 0  # the iteration whose state is shown
    stage: int = 0  # of an explainer
    progress: float = 1  # of the move that is under way, from 0 to 1


@dataclass(frozen=True)
class Beat:
    """One frame that is held or, with `ease`, a move in which the moment's progress runs to 1."""

    moment: Moment
    seconds: float
    ease: Ease | None = None
    caption: str = ""


def linear(share: float) -> float:
    return share


def smooth(share: float) -> float:
    """Starts and stops gently."""
    return share * share * (3 - 2 * share)


def during(progress: float, start: float, end: float) -> float:
    """The eased progress of a part of a move, which takes from `start` to `end` of the whole."""
    return smooth(min(max((progress - start) / (end - start), 0), 1))


def reading_time(text: str) -> float:
    """Seconds to read a caption aloud. A Japanese character takes as long as three letters."""
    letters = sum(3 if ord(character) > 0x2E7F else 1 for character in text)
    return float(np.clip(0.8 + letters / 20, 2, 9))
