"""Writing files whole or not at all."""

import errno
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from animate.errors import AnimateError


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, from which finished files can be renamed into place."""
    new = [each for each in (folder, *folder.parents) if not os.path.lexists(each)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".animate-", dir=folder) as scratch:
            yield Path(scratch)
    except BaseException as error:
        for each in new:
            with suppress(OSError):
                each.rmdir()
        if not isinstance(error, OSError):
            raise
        cause = "a file has that name" if error.errno == errno.EEXIST else error.strerror or error
        fix = "Free some space, or choose" if error.errno == errno.ENOSPC else "Choose"
        raise AnimateError(
            f"Cannot write into {folder}: {cause}. {fix} another folder with --out."
        ) from None


def check_target(path: Path) -> None:
    if path.is_dir():
        raise AnimateError(f"Cannot write {path}: a folder has that name. Choose another place.")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that becomes `path` if the block succeeds."""
    with staging(path.parent) as scratch:
        check_target(path)
        yield scratch / path.name
        (scratch / path.name).replace(path)
