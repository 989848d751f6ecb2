"""Putting a job's files into a folder, so that it holds one run's files and nothing is lost.

The files of another run, and any file in the way that we did not write or that has been changed
since, move into earlier/. Only our own unchanged files of the same run are ever replaced.
"""

import os
import shutil
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath

from animate.errors import AnimateError
from animate.files import check_target, locked
from animate.publishing import ledger
from animate.publishing.ledger import Ledger, digest

EARLIER = "earlier"


def check_room(folder: Path, name: str) -> None:
    """Refuse a file's name that a folder has taken, and a folder's that a file has."""
    path = PurePosixPath(name)
    if path.suffix:
        check_target(folder / name)
    else:
        _check_folder(folder / name)
    for parent in path.parents[:-1]:
        _check_folder(folder / parent)


def _check_folder(path: Path) -> None:
    if os.path.lexists(path) and not path.is_dir():
        raise AnimateError(f"Cannot write into {path}: a file has that name. Rename that file.")


def install(scratch: Path, names: Sequence[str], folder: Path, run: str) -> str | None:
    """Move the named files from `scratch` into `folder`. Returns a line on what had to move."""
    new = {name: digest(scratch / name) for name in names}
    with locked(folder):
        for name in names:
            check_room(folder, name)
        old = ledger.read(folder)
        if old.run == run:
            leaving = _stale_frames(old.files, new)
            staying = {name: old.files[name] for name in old.files if name not in leaving}
        else:
            leaving, staying = list(old.files), {}

        present = {
            name: digest(folder / name)
            for name in sorted({*new, *leaving})
            if os.path.lexists(folder / name)
        }
        differing = [name for name in present if present[name] != new.get(name)]
        precious = {
            name: present[name]
            for name in differing
            if not (old.run == run and _unchanged(present[name], old.files.get(name)))
        }
        shelf = _shelf(folder / EARLIER, precious)
        ledger.write(Ledger(run, {**staying, **new}), scratch)

        # Files that need not be kept go into the scratch folder, so that every move can be undone.
        moves = [
            (folder / name, (shelf if name in precious else scratch / ".replaced") / name)
            for name in differing
        ]
        moves += [(scratch / name, folder / name) for name in [*names, ledger.NAME]]
        _move_all(moves)
        for name in leaving:
            _remove_empty(folder, name)
    return _told(list(precious), shelf) if precious else None


def _unchanged(now: str, before: str | None) -> bool:
    return now == before and now != ledger.UNKNOWN


def _stale_frames(old: Collection[str], new: Collection[str]) -> list[str]:
    """The frames of a longer clip, in a folder that is written anew."""
    folders = {name.rpartition("/")[0] for name in new} - {""}
    return [name for name in old if name not in new and name.rpartition("/")[0] in folders]


def _shelf(earlier: Path, files: Mapping[str, str]) -> Path:
    """The numbered folder that holds these very files already, or else a new one."""
    if files:
        _check_folder(earlier)
    taken = [each for each in earlier.glob("*") if each.name.isdecimal()]
    for shelf in taken:
        if all(_unchanged(digest(shelf / name), each) for name, each in files.items()):
            return shelf
    return earlier / str(max((int(each.name) for each in taken), default=0) + 1)


def _move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """All or none. A move replaces only a file with the same bytes, or the ledger."""
    undo = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            undo.append((source, target, os.path.lexists(target)))
            source.replace(target)
    except BaseException:
        for source, target, was_there in reversed(undo):
            if os.path.lexists(source):
                continue
            with suppress(OSError):
                if was_there:
                    shutil.copy2(target, source)
                else:
                    target.replace(source)
        raise


def _remove_empty(folder: Path, name: str) -> None:
    with suppress(OSError):
        for parent in PurePosixPath(name).parents[:-1]:
            (folder / parent).rmdir()


def _told(names: Sequence[str], shelf: Path) -> str:
    what = ", ".join(names) if len(names) <= 3 else f"{len(names):,} earlier files"
    return f"Moved {what} into {shelf}."
