"""Which iterations of a training are kept, and which of those a clip plays."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from animate import limits
from animate.errors import AnimateError
from animate.recording.journal import Journal, capacity
from animate.recording.options import EVERY, RecordingOptions
from animate.recording.schedule import ByChange, Evenly, Every, Schedule, in_between, looks
from animate.training import work
from animate.training.problem import Problem
from animate.training.recipe import Recipe

_LONGEST_STEP = 0.1  # of the curve's path, where in-between states are played
_OVERSHOOTS = 8  # updates before a blow-up, that are played one by one


@dataclass(frozen=True)
class Moments:
    """Compared runs share them, so that a counter is true of every panel."""

    schedule: Schedule
    snapshots: int  # about how many that makes
    smooth: bool  # play in-between states where the curve moves fast
    candidates: frozenset[int]  # the snapshots and in-between states are chosen among these
    stills: frozenset[int]  # asked for by name
    overshoots: frozenset[int] = frozenset()

    @classmethod
    def plan(
        cls, options: RecordingOptions, problems: Sequence[Problem], recipes: Sequence[Recipe]
    ) -> Self:
        """Refuses more snapshots than a run may hold, and an iteration that never comes."""
        lasts = {recipe.iterations for recipe in recipes}
        last, stills = max(lasts), frozenset(options.at or ())
        if max(stills, default=0) > last:
            raise AnimateError(
                f"Iteration {max(stills):,} is past the end of this training's {last:,}. "
                "Name an earlier one, or raise --iterations."
            )
        room = min(map(_room, problems, recipes))
        schedule = options.schedule(last) or _default(last, room)
        snapshots = _count(schedule, last)
        _check_snapshots(snapshots, room, schedule, last)
        for problem, recipe in zip(problems, recipes):
            _check_scoring(snapshots, problem, recipe)

        candidates = set(lasts)
        if not isinstance(schedule, ByChange):
            candidates.update(looks(schedule, last))
        spare = _most_candidates(problems, recipes, snapshots) - len(candidates)
        if isinstance(schedule, ByChange):
            spare = max(spare, snapshots)
        candidates.update(_finely_at_first(last, spare))
        smooth = options.schedule(last) is None
        return cls(schedule, snapshots, smooth, frozenset(candidates), stills)

    @property
    def wanted(self) -> frozenset[int]:
        return self.candidates | self.stills | self.overshoots

    def with_overshoots(self, blow_ups: Sequence[int]) -> Self:
        """Also the updates that led to each blow-up, unless the user fixed the snapshots."""
        if not self.smooth and not isinstance(self.schedule, ByChange):
            return self
        spans = (range(max(0, end - _OVERSHOOTS), end) for end in blow_ups)
        return replace(self, overshoots=frozenset().union(*spans))

    def choose(self, journals: Sequence[Journal]) -> tuple[set[int], set[int]]:
        """The snapshots before each run's last, and the iterations that are played."""
        schedule = self.schedule
        if isinstance(schedule, ByChange):
            schedule = ByChange(max(2, schedule.count // len(journals)))
        # Only among the candidates, so that asking for a still changes no choice.
        looked = [
            sorted({*self.candidates.intersection(journal.looked), journal.looked[-1]})
            for journal in journals
        ]
        snapshots: set[int] = set()
        for iterations, journal in zip(looked, journals):
            snapshots.update(schedule.choose(iterations, journal.curve)[:-1])
        played = snapshots | self.overshoots
        if self.smooth:
            for iterations, journal in zip(looked, journals):
                own = sorted({*played.intersection(iterations), iterations[-1]})
                played.update(in_between(own, iterations, journal.curve, _LONGEST_STEP))
        return snapshots, played


def _room(problem: Problem, recipe: Recipe) -> int:
    """The most states that the run may hold, as weights or else as outputs."""
    units, probes = recipe.architecture.sizes[-2], problem.probes
    as_weights = min(limits.PARAMETER_VALUES // recipe.architecture.count, capacity(units))
    return max(as_weights, capacity(units, probes.size or len(probes.marked)))


def _most_candidates(problems: Sequence[Problem], recipes: Sequence[Recipe], snapshots: int) -> int:
    """Weights are kept only while they all fit, so more candidates must not tip them over."""
    with_weights = limits.PARAMETER_VALUES // max(each.architecture.count for each in recipes)
    if with_weights >= snapshots:
        return with_weights
    # With no weights to come back to, each is scored on all the rows, chosen or not.
    return min(*map(_room, problems, recipes), *map(_most_scored, problems, recipes))


def _most_scored(problem: Problem, recipe: Recipe) -> int:
    return work.most_scored(recipe.architecture, len(problem.points.data.y))


def _default(last: int, room: int) -> Every:
    every = EVERY
    while last > every * (room - 1):
        every *= 10
    return Every(every)


def _count(schedule: Schedule, last: int) -> int:
    if isinstance(schedule, Every):
        return math.ceil(last / schedule.step) + 1
    assert isinstance(schedule, Evenly | ByChange)
    return min(last + 1, schedule.count)


def _check_snapshots(snapshots: int, room: int, schedule: Schedule, last: int) -> None:
    if snapshots <= room:
        return
    if isinstance(schedule, Every):
        fix = f"--every {math.ceil(last / (room - 1))} or more"
    else:
        fix = f"--snapshots {room} or less"
    raise AnimateError(
        f"That makes {snapshots:,} snapshots, and the limit for this network is {room:,}. "
        f"Use {fix}."
    )


def _check_scoring(snapshots: int, problem: Problem, recipe: Recipe) -> None:
    rows, most = len(problem.points.data.y), _most_scored(problem, recipe)
    if snapshots > most:
        fewer = f"--snapshots {most} or less in place of any --every, or " if most >= 2 else ""
        raise AnimateError(
            f"Scoring {snapshots:,} snapshots of this network on {rows:,} rows is past the limit "
            f"of work. Use {fewer}fewer rows, or a lower --hidden."
        )


def _finely_at_first(last: int, room: int) -> list[int]:
    """Up to `room` iterations, closest together at the start, where a model changes fastest."""
    for density in (200, 100, 50, 25, 12, 6, 3, 1):
        iterations = looks(ByChange(2, density), last)
        if len(iterations) <= room:
            return iterations
    return []
