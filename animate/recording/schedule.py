"""Which of a training's states are kept. The trainer and the Recorder both decide it here.

A schedule names the iterations at which to look at the model. When training is over, it chooses
the snapshots among those looks. `curve(iteration)` is what a viewer would then see of the model,
as an array of any shape: it is asked for only by the schedules that need it.
"""

import heapq
import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import ClassVar

import numpy as np

from animate.arrays import Floats

Curve = Callable[[int], Floats]

# Time has a small say, so that a long quiet end is passed in several steps and not in one.
_TIME_SHARE = 0.2


@dataclass(frozen=True)
class Every:
    """At each multiple of `step`, and at the end."""

    step: int
    most: ClassVar[float] = math.inf  # looks that it has any use for

    def after(self, iteration: int) -> float:
        """The next iteration at which to look."""
        return iteration - iteration % self.step + self.step

    def choose(self, looked: Sequence[int], curve: Curve) -> list[int]:
        # The first look in each period: a loop may take several steps at a time.
        later = (b for a, b in pairwise(looked) if a // self.step < b // self.step)
        return sorted({looked[0], *later, looked[-1]})


@dataclass(frozen=True)
class At:
    """At the start, at the iterations named, and at the end."""

    iterations: tuple[int, ...]  # in order
    most: ClassVar[float] = math.inf

    def after(self, iteration: int) -> float:
        position = bisect_right(self.iterations, iteration)
        return self.iterations[position] if position < len(self.iterations) else math.inf

    def choose(self, looked: Sequence[int], curve: Curve) -> list[int]:
        later = (b for a, b in pairwise(looked) if self.after(a) <= b)
        return sorted({looked[0], *later, looked[-1]})


@dataclass(frozen=True)
class Evenly:
    """`count` snapshots at even steps of time."""

    count: int
    last: int | None = None  # the training's last iteration, if it is known beforehand

    @property
    def most(self) -> float:
        return 5 * self.count

    def after(self, iteration: int) -> float:
        if self.last is not None:
            return At(self._targets(0, self.last)).after(iteration)
        # Wherever the loop ends, each snapshot has a look within a quarter of a step.
        return self.stride(iteration).after(iteration)

    def stride(self, iteration: int) -> Every:
        """A power of two, so that the looks of a longer stride are among those of a shorter."""
        return Every(1 << max(0, (iteration // (2 * self.count)).bit_length() - 1))

    def choose(self, looked: Sequence[int], curve: Curve) -> list[int]:
        if len(looked) <= self.count:
            return list(looked)
        places = np.interp(self._targets(looked[0], looked[-1]), looked, range(len(looked)))
        return sorted({looked[round(place)] for place in places})

    def _targets(self, first: int, last: int) -> tuple[int, ...]:
        return tuple(np.linspace(first, last, self.count).round().astype(int).tolist())


@dataclass(frozen=True)
class ByChange:
    """`count` snapshots at even steps along the curve's path."""

    count: int
    density: int = 140  # from one look to the next is at most the iteration ÷ this
    most: ClassVar[float] = math.inf

    def after(self, iteration: int) -> float:
        longest = max(1, iteration // self.density)
        power = 10 ** (len(str(longest)) - 1)
        step = next(power * each for each in (5, 2, 1) if power * each <= longest)
        return Every(step).after(iteration)  # round numbers, which the counter shows

    def choose(self, looked: Sequence[int], curve: Curve) -> list[int]:
        return [looked[at] for at in by_change(map(curve, looked), looked, self.count)]


Schedule = Every | At | Evenly | ByChange


def looks(schedule: Schedule, last: int) -> list[int]:
    """Every iteration at which a schedule looks, in a training whose length is known."""
    iterations = [0]
    while iterations[-1] < last:
        iterations.append(int(min(schedule.after(iterations[-1]), last)))
    return iterations


def thinned(
    schedule: Schedule, looked: Sequence[int], curve: Curve, room: int
) -> tuple[Schedule, list[int]]:
    """When there are too many looks: the schedule to go on with, and the looks to keep."""
    if isinstance(schedule, Every):
        sparser = Every(2 * schedule.step)
        return sparser, sparser.choose(looked, curve)
    if isinstance(schedule, Evenly):
        kept = schedule.stride(looked[-1]).choose(looked, curve)
        return schedule, Evenly(max(2, 3 * room // 4)).choose(kept, curve)
    return schedule, ByChange(max(2, 3 * room // 4)).choose(looked, curve)


def in_between(
    snapshots: Sequence[int],
    looked: Sequence[int],
    curve: Curve,
    share: float = 0.08,
    steps: int = 24,
) -> list[int]:
    """The snapshots, and enough other looks that the curve is seen to move and not to jump.

    A step is halved while it is over `share` of the curve's whole path, or over one of `steps`
    equal parts of the time. A step between neighbouring looks cannot be.
    """
    curve, place = cache(curve), {iteration: at for at, iteration in enumerate(looked)}
    shown, longest = list(snapshots), (snapshots[-1] - snapshots[0]) / steps
    while True:
        halves = [(a, looked[(place[a] + place[b]) // 2], b) for a, b in pairwise(shown)]
        # Measured by way of the middle, for a curve that swings out and back has moved too.
        moves = [distance(curve(a), curve(m)) + distance(curve(m), curve(b)) for a, m, b in halves]
        farthest = share * sum(distance(curve(a), curve(b)) for a, b in pairwise(shown))
        middles = [
            middle
            for (a, middle, b), move in zip(halves, moves)
            if middle > a and (move > farthest or b - a > longest)
        ]
        if not middles:
            return shown
        shown = sorted(shown + middles)


def by_change(curves: Iterable[Floats], times: Sequence[float], count: int) -> list[int]:
    """The positions of `count` of some curves, the ends among them, at even steps of change."""
    if len(times) <= count:
        return list(range(len(times)))
    steps = [distance(a, b) for a, b in pairwise(curves)]
    travelled, passed = _shares(np.cumsum([0, *steps])), _shares(np.array(times, float))
    return _evenest(((1 - _TIME_SHARE) * travelled + _TIME_SHARE * passed).tolist(), count)


def distance(a: Floats, b: Floats) -> float:
    """How far a curve has moved: the root mean square."""
    change = (a - b).ravel()
    return math.sqrt(change.dot(change) / len(change))


def _shares(values: Floats) -> Floats:
    return (values - values[0]) / (values[-1] - values[0] or 1)


def _evenest(progress: list[float], count: int) -> list[int]:
    """The positions of `count` of some increasing numbers, the ends among them, at even steps.

    They are dropped one by one, always the one whose loss leaves the smallest gap.
    """
    last = len(progress) - 1
    before, after = list(range(-1, last)), list(range(1, last + 2))
    kept = set(range(last + 1))
    gaps = [(progress[at + 1] - progress[at - 1], at) for at in range(1, last)]
    heapq.heapify(gaps)
    while len(kept) > count:
        known, at = heapq.heappop(gaps)
        gap = progress[after[at]] - progress[before[at]]
        if gap > known:  # a neighbour has gone since
            heapq.heappush(gaps, (gap, at))
        else:
            kept.remove(at)
            after[before[at]], before[after[at]] = after[at], before[at]
    return sorted(kept)
