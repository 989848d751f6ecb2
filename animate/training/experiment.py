"""From options to a Run, or to a Comparison of runs that differ in one option."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from animate.data.options import DataOptions
from animate.errors import AnimateError
from animate.model.about import About
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.options import flag
from animate.progress import Report, silent
from animate.recording.options import RecordingOptions
from animate.recording.schedule import Every
from animate.training import advice, recipe, work
from animate.training.compare import CompareOptions, variants
from animate.training.groups import GROUPS
from animate.training.moments import Moments
from animate.training.options import TrainingOptions
from animate.training.problem import Problem
from animate.training.recipe import Job, Recipe
from animate.training.record import record

_REHEARSED = 5  # updates
_LONGEST_TRIAL = 20  # seconds. A longer training is not repeated for the sake of advice


@dataclass(frozen=True, eq=False)
class Plan:
    """A training whose data is read and whose options are checked. The long work is still to do."""

    jobs: list[Job]
    recipes: list[Recipe]
    moments: Moments
    about: About  # what the runs share
    key: str  # the option that is compared, or ""
    labels: list[str]  # its values

    @property
    def seconds(self) -> float:
        """A rough guess at how long `conduct` takes."""
        total = 0.0
        for job, each in zip(self.jobs, self.recipes):
            scored = self.moments.snapshots * len(job.problem.points.data.y)
            total += work.seconds(each.architecture, each.iterations, each.batch, scored)
        return total

    def rehearse(self) -> Run | Comparison:
        """The same network for a few updates on some of the rows, to try its pictures out."""
        problems = [job.problem.sampled() for job in self.jobs]
        recipes = [
            replace(
                each,
                iterations=min(each.iterations, _REHEARSED),
                batch=min(each.batch, len(problem.data.y)),
            )
            for problem, each in zip(problems, self.recipes)
        ]
        every = frozenset(range(_REHEARSED + 1))
        moments = Moments(Every(1), len(every), False, every, stills=frozenset())
        return self._subject(record(problems, recipes, moments, self.about, silent))

    def conduct(self, report: Report) -> Run | Comparison:
        """Train. A single run that diverges is an error; one of several is only marked."""
        problems = [job.problem for job in self.jobs]
        runs = record(problems, self.recipes, self.moments, self.about, report)
        if all(run.diverged is not None for run in runs):
            raise AnimateError(self._divergence(max(run.diverged or 0 for run in runs), report))
        return self._subject(runs)

    def _subject(self, runs: list[Run]) -> Run | Comparison:
        return Comparison(dict(zip(self.labels, runs)), self.key) if self.key else runs[0]

    def _divergence(self, iteration: int, report: Report) -> str:
        rate = min(each.rate.peak for each in self.recipes)
        steady = None
        if self.seconds <= _LONGEST_TRIAL:
            steady = advice.steady_rate(self.jobs, rate, report)
        if steady is None:
            cure = "Leave out --learning-rate, --optimizer and --l2 for steady defaults."
        elif self.key == "learning_rate":
            cure = f"Add {steady:g} to the rates in --compare: it was tried, and is steady."
        else:
            cure = f"Use --learning-rate {steady:g}, which was tried and is steady."
        return (
            f"Training diverged at iteration {iteration:,}: the loss blew up at a rate of "
            f"{rate:g}. {cure}"
        )


def plan(source: Any, given: Mapping[str, Any]) -> Plan:
    """Read the data, once, and refuse whatever can be refused without training."""
    recording, compare = RecordingOptions.pick(given), CompareOptions.pick(given).compare
    key, labels = variants(compare) if compare else ("", [""])
    if given.get(key) is not None:
        raise AnimateError(f"{flag(key)} is also varied by --compare. Leave out one or the other.")
    if key in DataOptions.names() and isinstance(source, str) and source == "-":
        raise AnimateError("Standard input can be read only once. Save the table as a file.")
    every_options = [{**given, key: label} for label in labels]
    picked = [(DataOptions.pick(each), TrainingOptions.pick(each)) for each in every_options]

    jobs: list[Job] = []
    for data, training in picked:
        already_read = jobs and source is not None and key not in DataOptions.names()
        points = jobs[0].problem.points if already_read else source
        jobs.append(Job(Problem.of(points, data, training.seed), training))
    recipes = recipe.choose(jobs)
    moments = Moments.plan(recording, [job.problem for job in jobs], recipes)
    about = About(pace=recording.pace, arguments=_arguments(source, given))
    return Plan(jobs, recipes, moments, about, key, labels)


def conduct(source: Any, given: Mapping[str, Any], report: Report) -> Run | Comparison:
    return plan(source, given).conduct(report)


def _arguments(source: Any, given: Mapping[str, Any]) -> tuple[str, ...] | None:
    """The command line that trains this again, naming no file. None for arrays."""
    trained = {name: value for name, value in given.items() if name != "at"}
    words = [word for group in GROUPS for word in group.pick(trained).arguments()]
    if source is None:
        return tuple(words)
    return ("TABLE", *words) if isinstance(source, str | os.PathLike) else None
