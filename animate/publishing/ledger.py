"""Which run a folder holds, and which of its files we wrote: a hidden file of their digests."""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from animate.model.comparison import Comparison, members
from animate.model.run import Run

NAME = ".animate.json"
UNKNOWN = ""  # in place of a digest or a fingerprint

# No part of a name that we write starts with a dot, so none leads out of its folder.
_OUR_NAME = re.compile(r"(\w[\w.-]*/)*\w[\w.-]*")


class Ledger(NamedTuple):
    run: str  # its fingerprint
    files: dict[str, str]  # from each name inside the folder to the digest that it was written with


def digest(path: Path) -> str:
    if path.is_symlink() or not path.is_file():
        return UNKNOWN
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint(*subjects: Run | Comparison) -> str:
    """The same for the same data and training, whichever iterations in between were kept."""
    hashed = hashlib.sha256()
    for subject in subjects:
        for run in members(subject).values():
            band = None if run.bands is None else run.bands[-1]
            course = run.iterations, run.fit_loss, run.loss
            for array in (run.x, run.y, run.holdout_y, *run.probes.axes, run.truth, band, *course):
                if array is not None:
                    hashed.update(np.ascontiguousarray(array).data)
    return hashed.hexdigest()


def run_name(subject: Run | Comparison) -> str:
    """A short name that is this run's own, and tells nothing about it."""
    return f"run-{fingerprint(subject)[:6]}"


def write(ledger: Ledger, folder: Path) -> None:
    text = json.dumps(ledger._asdict(), indent=1, sort_keys=True)
    (folder / NAME).write_text(text + "\n", "utf-8", newline="\n")


def read(folder: Path) -> Ledger:
    """Without a sound ledger, our files are known by their looks, and any may have been edited."""
    try:
        stored = json.loads((folder / NAME).read_bytes())
        run, files = str(stored["run"]), dict(stored["files"].items())
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        if all(each.name.startswith(".") for each in folder.iterdir()):
            return Ledger(UNKNOWN, {})
        from animate.publishing.recognise import our_files, saved_run

        subject = saved_run(folder)
        run = UNKNOWN if subject is None else fingerprint(subject)
        files = dict.fromkeys(our_files(folder, has_run=subject is not None), UNKNOWN)
    return Ledger(
        run,
        {
            name: each
            for name, each in files.items()
            if _OUR_NAME.fullmatch(name) and (folder / name).is_file()
        },
    )
