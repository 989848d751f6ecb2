"""Users' paths, and writing files whole or not at all."""

import errno
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from animate.errors import AnimateError

FilePath = str | os.PathLike[str]

_ABANDONED = 60  # seconds, after which a lock's owner is taken to have been killed


def user_path(value: object, what: str) -> Path:
    """A path that a user gave, with ~ expanded. `what` names the function or option."""
    text = os.fspath(value) if isinstance(value, str | os.PathLike) else None
    if not isinstance(text, str) or not text or "\0" in text:
        raise AnimateError(f"{what} takes a path, not {value!r:.60}.")
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own raises for an unknown user)


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, from which finished files can be renamed into place."""
    new = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    # Not tempfile's: on Windows a file made in one of its folders stays private when moved out.
    scratch = folder / f".animate-{os.urandom(6).hex()}"
    try:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            scratch.mkdir()
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except BaseException as error:
        for each in new:
            with suppress(OSError):
                each.rmdir()
        if isinstance(error, OSError):
            raise AnimateError(f"Cannot write into {folder}: {_cause_and_cure(error)}") from None
        raise


def _cause_and_cure(error: OSError) -> str:
    if error.errno == errno.EEXIST:
        return "a file has that name. Choose another folder."
    if error.errno == errno.ENOSPC:
        return "the disk is full. Free some space, or choose another folder."
    if error.errno == errno.EACCES and error.filename2:
        name = Path(error.filename2).name
        return f"{name} cannot be replaced. Close it in other programs, or choose another folder."
    return f"{error.strerror or error}. Choose another folder."


def check_target(path: Path) -> None:
    if os.path.isdir(path):  # noqa: PTH112  (Path's own raises for a name that is too long)
        raise AnimateError(f"Cannot write {path}: a folder has that name. Choose another place.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` if the block succeeds."""
    check_target(path)
    with staging(path.parent) as scratch:
        yield scratch / path.name
        (scratch / path.name).replace(path)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """One process or thread at a time. Making a folder is atomic on every file system."""
    lock = folder / ".animate-lock"
    while True:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            with suppress(FileNotFoundError):
                if abs(time.time() - lock.stat().st_mtime) > _ABANDONED:
                    lock.rmdir()
            time.sleep(0.02)
    try:
        yield
    finally:
        with suppress(FileNotFoundError):
            lock.rmdir()
