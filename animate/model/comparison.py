"""Several runs, to be shown side by side."""

import os
from collections.abc import Iterator, Mapping
from typing import Any

from animate import limits
from animate.errors import AnimateError
from animate.model import archive
from animate.model.run import Run


class Comparison(Mapping[str, Run]):
    """Runs to be shown side by side, by label."""

    def __init__(self, runs: Mapping[Any, Run], key: str | None = None) -> None:
        if not isinstance(runs, Mapping) or not all(isinstance(run, Run) for run in runs.values()):
            raise AnimateError("A comparison maps each label to a Run, such as recorder.run.")
        self._runs = {str(label): run for label, run in runs.items()}
        self.key = key  # the one option that differs
        if not 2 <= len(self._runs) <= limits.COMPARED:
            raise AnimateError(f"A comparison takes 2 to {limits.COMPARED} runs, not {len(self)}.")
        if len(self._runs) < len(runs):
            raise AnimateError("Two of the runs have labels that read the same. Rename one.")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an .npz file that `animate.load` and the command line open again."""
        archive.write(path, self, compared=True, key=self.key)

    def __getitem__(self, label: str) -> Run:
        return self._runs[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._runs)

    def __len__(self) -> int:
        return len(self._runs)

    def __repr__(self) -> str:
        return "\n".join(f"{label}: {run!r}" for label, run in self.items())


def members(subject: Run | Comparison) -> dict[str, Run]:
    """A comparison's runs, or a single run with no label."""
    return {"": subject} if isinstance(subject, Run) else dict(subject)
