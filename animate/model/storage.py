"""Opening saved runs of any released version, without pickle."""

import json
import os
import zipfile
import zlib
from typing import Any

import numpy as np

from animate import limits
from animate.errors import AnimateError
from animate.files import user_path
from animate.model import archive
from animate.model.archive import VERSION
from animate.model.comparison import Comparison
from animate.model.parts import Parts
from animate.model.run import Run
from animate.model.upgrade import from_version_1

_UNREADABLE = (OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError, MemoryError)
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError)


def load(path: str | os.PathLike[str]) -> Run | Comparison:
    """Open a run or a comparison that was saved by `save` or by the command line."""
    path = user_path(path, "load")
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as npz:
            if "format_version" not in npz:
                raise ValueError("it was not saved by animate")
            version = int(npz["format_version"])
            if version <= VERSION:
                return _read(npz, version)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise AnimateError(f"Cannot open {path}: {error.strerror}. Check the path.") from None
    except _UNREADABLE + _MALFORMED as error:
        raise AnimateError(
            f"{path} is damaged, or is not a saved run ({error}). Train again to make a new one."
        ) from None
    raise AnimateError(
        f"{path} has format version {version}, and this animate reads up to {VERSION}. "
        "Install a newer animate to open it."
    )


def _read(npz: Any, version: int) -> Run | Comparison:
    if sum(member.file_size for member in npz.zip.infolist()) > limits.RUN_BYTES:
        raise ValueError(f"it claims more than {limits.RUN_BYTES // 10**9} GB")
    about = json.loads(npz["about"].tobytes())
    if not isinstance(about, dict) or not about.get("runs") or "comparison" not in about:
        raise ValueError("its list of runs is missing")
    runs = {}
    for number, entry in enumerate(about["runs"]):
        label, start = archive.unpack(str, entry.get("label"), "label", npz), archive.prefix(number)
        if version == 1:
            runs[label] = from_version_1(entry, start, npz)
        else:
            runs[label] = Run(**archive.unpack_fields(Parts, entry, start, npz))
    if about["comparison"] is not None:
        key = archive.unpack(str | None, about["comparison"].get("key"), "comparison.key", npz)
        return Comparison(runs, key)
    if len(runs) > 1:
        raise ValueError("comparison is null")
    return runs.popitem()[1]
