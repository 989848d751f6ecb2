"""From options to a Run, or to a Comparison of runs that differ in one option."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from animate import limits
from animate.data.options import DataOptions
from animate.errors import AnimateError
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.options import Group, Kind, flag, option, require, spell, suggestion
from animate.progress import Report
from animate.recording.options import RecordingOptions
from animate.recording.schedule import ByChange, Schedule, in_between, looks
from animate.training import recipe
from animate.training.options import TrainingOptions
from animate.training.trainer import Trainer


def _comparison(value: Any) -> str:
    """As "key=a,b". A value that holds commas itself, as 20,20 does, goes in brackets."""
    if isinstance(value, Mapping):
        ((key, values),) = value.items()
        words = (
            spell(each).replace(",", ":") if key == "range" else spell(each) for each in values
        )
        value = f"{key}=" + ",".join(f"[{word}]" if "," in word else word for word in words)
    require(isinstance(value, str) and "=" in value)
    _variants(value)
    return value


def _variants(comparison: str) -> tuple[str, list[str]]:
    key, _, listed = comparison.partition("=")
    key = key.strip().lstrip("-").replace("-", "_")
    known = DataOptions.names() + TrainingOptions.names()
    if key not in known:
        raise AnimateError(
            f"--compare cannot vary {key!r}.{suggestion(key, known)} "
            f"It varies one of {', '.join(flag(name)[2:] for name in known)}."
        )
    values, depth = [""], 0
    for character in listed:
        depth += (character in "([") - (character in ")]")
        if character == "," and not depth:
            values.append("")
        else:
            values[-1] += character
    values = [value.strip() for value in values]
    values = [value[1:-1] if value[:1] + value[-1:] == "[]" else value for value in values]
    if not 2 <= len(set(values)) == len(values) <= limits.COMPARED:
        raise AnimateError(
            f"--compare takes 2 to {limits.COMPARED} different values, "
            f"as in activation=sigmoid,relu, not {comparison!r}."
        )
    return key, values


@dataclass(frozen=True)
class CompareOptions(Group):
    compare: str | None = option(
        None,
        Kind("KEY=A,B, such as activation=sigmoid,relu", _comparison, "KEY=A,B"),
        "train side by side with up to six values of one data or training option",
    )


GROUPS = (DataOptions, TrainingOptions, RecordingOptions, CompareOptions)


def conduct(
    source: Any,
    given: Mapping[str, Any],
    report: Report,
    check_labels: Callable[[str, str], None] | None = None,
) -> Run | Comparison:
    """Train. A single run that diverges is an error; one of several is only marked.

    `check_labels` is shown the columns' names before the long work.
    """
    recording, compare = RecordingOptions.pick(given), CompareOptions.pick(given).compare
    key, values = _variants(compare) if compare else ("", [""])
    if given.get(key) is not None:
        raise AnimateError(f"{flag(key)} is also varied by --compare. Leave out one or the other.")
    jobs = [
        (DataOptions.pick(options), TrainingOptions.pick(options))
        for options in ({**given, key: value} for value in values)
    ]
    schedules = [recipe.schedule(recording, training) for _, training in jobs]
    # One recipe for all, or the runs would differ in more than the one option.
    classic = all(recipe.is_classic(source is None, *job) for job in jobs)
    trainers: list[Trainer] = []
    for job in jobs:
        read = trainers and source is not None and key not in DataOptions.names()
        if trainers and not read and isinstance(source, str) and source == "-":
            raise AnimateError("Standard input can be read only once. Save the table as a file.")
        trainers.append(Trainer(trainers[0].points if read else source, *job, classic))
        if check_labels:
            check_labels(trainers[-1].data.inputs[0].name, trainers[-1].data.output.name)

    notes = {"pace": recording.pace, "arguments": _arguments(source, given)}
    runs = _train(trainers, schedules, recording, notes, report)

    if all(run.diverged is not None for run in runs):
        rate = min(trainer.rate for trainer in trainers)
        raise AnimateError(
            f"Training diverged at iteration {max(run.diverged or 0 for run in runs):,}: the loss "
            f"blew up at a rate of {rate:g}. Try --learning-rate {rate / 10:.2g}, or leave the "
            "rate and the optimizer out for steady defaults."
        )
    if not compare:
        return runs[0]
    return Comparison(dict(zip(values, runs)), key)


def _train(
    trainers: list[Trainer],
    schedules: list[Schedule],
    recording: RecordingOptions,
    notes: dict[str, Any],
    report: Report,
) -> list[Run]:
    """Compared runs share their iterations, so that a counter is true of every panel."""
    lasts, asked = [each.options.iterations for each in trainers], set(recording.at or ())
    smooth, by_change = recording.schedule() is None, isinstance(schedules[0], ByChange)
    wanted = set(lasts) | asked
    if not by_change:
        wanted.update(*map(looks, schedules, lasts))
    if smooth or by_change:
        largest = max(each.architecture.count for each in trainers)
        wanted.update(recipe.candidates(max(lasts), largest))
    journals = [trainer.train(wanted, report) for trainer in trainers]

    snapshots: set[int] = set()
    for schedule, journal in zip(schedules, journals):
        if isinstance(schedule, ByChange):
            schedule = ByChange(max(2, schedule.count // len(trainers)))
        snapshots.update(schedule.choose(journal.looked, journal.curve))
    if smooth:
        for journal in journals:
            own = sorted(snapshots.intersection(journal.looked))
            asked.update(in_between(own, journal.looked, journal.curve))
    return [trainer.run(snapshots, asked, **notes) for trainer in trainers]


def _arguments(source: Any, given: Mapping[str, Any]) -> tuple[str, ...] | None:
    """The command line that trains this again, with no folder names. None for arrays."""
    words = [word for group in GROUPS for word in group.pick(given).arguments()]
    if source is None:
        return tuple(words)
    return (Path(source).name, *words) if isinstance(source, str | os.PathLike) else None
