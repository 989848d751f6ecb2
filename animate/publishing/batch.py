"""All the files of one command. They are written aside, and put in place when all are whole."""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from animate.clip.budget import over_budget
from animate.clip.export import Export, largest_least
from animate.formats import FORMATS
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.progress import Report
from animate.publishing import workers
from animate.publishing.folder import check_room, install
from animate.publishing.job import Job

RUN = "run.npz"


class Batch:
    def __init__(self, scratch: Mapping[Path, Path]) -> None:
        """`scratch` gives the scratch folder of each folder that is written into."""
        self._scratch = scratch
        self._names: dict[Path, list[str]] = {folder: [] for folder in scratch}

    def write(self, jobs: Sequence[Job], others: Sequence[Export], report: Report) -> list[str]:
        """Write all of these jobs' files, and other exports. Returns what was given up."""
        exports = [*(each for job in jobs for each in job.exports), *others]
        paths = {each.target: self._path(each.folder, each.name) for each in exports}
        if budget := jobs[0].order.output.max_size:
            least, name = largest_least(exports)
            if budget < least:
                raise over_budget(name, budget, least)

        longest_first = sorted(exports, key=lambda each: -each.effort)
        tasks: list[Callable[[Report], Any]] = [
            functools.partial(each.write, paths[each.target]) for each in longest_first
        ]
        for job in jobs:
            tasks += self._numbers(job)
        method = workers.start_method(sum(each.pixels for each in exports))
        results = workers.perform(tasks, method, report)

        cuts = {each.target: cut for each, cut in zip(longest_first, results)}
        for job in jobs:
            for name, text in job.texts(cuts).items():
                self.write_text(job.order.folder, name, text)
        return [note for each in exports if (note := each.note(cuts[each.target]))]

    def write_text(self, folder: Path, name: str, text: str) -> None:
        self._path(folder, name).write_text(text, "utf-8", newline="\n")

    def install(self, folder: Path, run: str) -> tuple[list[Path], str | None]:
        """The folder's new files, and a line on those that had to make way."""
        scratch, names = self._scratch[folder], []
        for name in self._names[folder]:
            if (scratch / name).is_dir():
                names += [f"{name}/{frame.name}" for frame in sorted((scratch / name).iterdir())]
            else:
                names.append(name)
        return [folder / name for name in names], install(scratch, names, folder, run)

    def _numbers(self, job: Job) -> list[Callable[[Report], None]]:
        folder, tasks = job.order.folder, []
        if "csv" in job.order.formats:
            from animate.formats.csv import tables

            for name, table in tables(job.subject, job.order.at).items():
                tasks.append(functools.partial(_write_table, table, self._path(folder, name)))
        return [*tasks, functools.partial(_save, job.subject, self._path(folder, RUN))]

    def _path(self, folder: Path, name: str) -> Path:
        check_room(folder, name)
        self._names[folder].append(name)
        path = self._scratch[folder] / name
        path.parent.mkdir(exist_ok=True)
        return path


def _write_table(table: object, path: Path, report: Report) -> None:
    FORMATS["csv"].write(table, path)


def _save(subject: Run | Comparison, path: Path, report: Report) -> None:
    subject.save(path)
