"""Runs as versioned .npz files, without pickle. docs/run-format.md describes the layout."""

import json
import os
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from animate import limits
from animate.errors import AnimateError
from animate.files import replacing
from animate.model.comparison import Comparison, members
from animate.model.run import SHAPES, Run, layer_shapes

VERSION = 1

# The settings that drawing computes with, and the types that they may have.
_SETTINGS: dict[str, Any] = {
    "xlabel": str,
    "ylabel": str,
    "activation": str,
    "noise": int | float,
    "diverged": int,
    "hidden": list,
    "scale": list,
    "arguments": list,
    "learning_rate": int | float,
    "l2": int | float,
}


def save(subject: Run | Comparison, path: str | os.PathLike[str]) -> None:
    runs = members(subject)
    about = {
        "runs": [{"label": label, "settings": dict(run.settings)} for label, run in runs.items()],
        "comparison": subject.settings if isinstance(subject, Comparison) else None,
    }
    arrays = {
        f"{number}.{name}" if number else name: array
        for number, run in enumerate(runs.values())
        for name, array in run.arrays().items()
    }
    text = np.frombuffer(json.dumps(about).encode(), np.uint8)
    with replacing(Path(path)) as scratch, scratch.open("wb") as file:
        np.savez(file, format_version=VERSION, about=text, **arrays)


def load(path: str | os.PathLike[str]) -> Run | Comparison:
    """Open a run or a comparison that was saved by `save` or by the command line."""
    try:
        with Path(path).open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as npz:
            if "format_version" not in npz:
                raise ValueError("it was not saved by animate")
            version = int(npz["format_version"])
            if version <= VERSION:
                return _unpack(npz)
    except (FileNotFoundError, PermissionError, IsADirectoryError) as error:
        raise AnimateError(f"Cannot open {path}: {error.strerror}. Check the path.") from None
    except (
        *(OSError, EOFError, zipfile.BadZipFile, zlib.error, RuntimeError, MemoryError),
        *(ValueError, TypeError, LookupError, AttributeError, OverflowError),
    ) as error:
        raise AnimateError(
            f"{path} is damaged, or is not a saved run ({error}). Train again to make a new one."
        ) from None
    raise AnimateError(
        f"{path} has format version {version}, and this animate reads up to {VERSION}. "
        "Install a newer animate to open it."
    )


def _unpack(npz: Any) -> Run | Comparison:
    if sum(member.file_size for member in npz.zip.infolist()) > limits.RUN_BYTES:
        raise ValueError(f"it claims more than {limits.RUN_BYTES // 10**9} GB")
    about = json.loads(npz["about"].tobytes())
    runs = {}
    for number, entry in enumerate(about["runs"]):
        prefix = f"{number}." if number else ""
        arrays = {name: npz[prefix + name] for name in SHAPES if prefix + name in npz}
        runs[entry["label"]] = _checked(Run(**arrays, settings=entry["settings"]))
    return runs[""] if about["comparison"] is None else Comparison(runs, about["comparison"])


def _checked(run: Run) -> Run:
    for name, kind in _SETTINGS.items():
        if not isinstance(run.settings.get(name), kind | None):
            raise ValueError(f"its setting {name} has the wrong type")
    if len(run.iterations) > limits.SNAPSHOTS + 1 or len(run.grid) < 2:
        raise ValueError("its curves have an impossible size")
    if run.parameters is not None:
        count = sum((a + 1) * b for a, b in layer_shapes(run.settings["hidden"]))
        if count != run.parameters.shape[1] or np.shape(run.settings["scale"]) != (4,):
            raise ValueError("its parameters do not match its network")
    return run
