"""A run's Parts as JSON and named arrays, and back. docs/run-format.md describes the layout.

The dataclasses' own annotations say what a file must hold, so nothing is declared twice.
"""

import json
import math
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from animate.arrays import Floats, Ints
from animate.files import replacing, user_path
from animate.model.parts import Parts

VERSION = 2

_ARRAY = "array"  # stands in the JSON for an array, whose key in the archive is its path there


def write(path: Any, runs: Mapping[str, Parts], compared: bool, key: str | None = None) -> None:
    arrays: dict[str, Any] = {}
    entries = []
    for number, (label, run) in enumerate(runs.items()):
        entry = {"label": label}
        for field in fields(Parts):
            entry[field.name] = _pack(getattr(run, field.name), prefix(number) + field.name, arrays)
        entries.append(entry)
    about = {"runs": entries, "comparison": {"key": key} if compared else None}
    text = np.frombuffer(json.dumps(about).encode(), np.uint8)
    with replacing(user_path(path, "save")) as scratch, scratch.open("wb") as file:
        np.savez(file, format_version=VERSION, about=text, **arrays)


def prefix(number: int) -> str:
    """What the keys of a comparison's second run, and later ones, start with."""
    return f"{number}." if number else ""


def _pack(value: Any, key: str, arrays: dict[str, Any]) -> Any:
    if isinstance(value, np.ndarray):
        arrays[key] = value
        return _ARRAY
    if is_dataclass(value):
        names = (field.name for field in fields(value))
        return {name: _pack(getattr(value, name), f"{key}.{name}", arrays) for name in names}
    if isinstance(value, tuple):
        return [_pack(each, f"{key}.{at}", arrays) for at, each in enumerate(value)]
    if isinstance(value, np.number | np.bool_):
        return value.item()
    if value is None or isinstance(value, str | int | float):
        return value
    return str(value)  # a class's label may be of any type


def unpack_fields(kind: type, entry: Any, start: str, arrays: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a dataclass. Raises ValueError with the name of one that is wrong."""
    values = {}
    for name, annotation in get_type_hints(kind).items():
        if name not in entry:
            raise ValueError(f"{start}{name} is missing")
        values[name] = unpack(annotation, entry[name], start + name, arrays)
    return values


def unpack(kind: Any, value: Any, key: str, arrays: Mapping[str, Any]) -> Any:
    """A value from the JSON, as the type that an annotation names."""
    if get_origin(kind) in (UnionType, Union):  # always "something | None"
        return None if value is None else unpack(get_args(kind)[0], value, key, arrays)
    if value is None:
        raise ValueError(f"{key} is null")
    if kind in (Floats, Ints) and value == _ARRAY:
        return array(key, arrays, whole=kind == Ints)
    if isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        return kind(**unpack_fields(kind, value, f"{key}.", arrays))
    if get_origin(kind) is tuple and isinstance(value, list):
        item = get_args(kind)[0]
        return tuple(unpack(item, each, f"{key}.{at}", arrays) for at, each in enumerate(value))
    if get_origin(kind) is Literal and value in get_args(kind):
        return value
    if kind is float and type(value) in (int, float) and math.isfinite(value):
        return value
    if kind in (str, int, bool) and type(value) is kind:
        return value
    if kind is Any and isinstance(value, str | int | float):
        return value
    raise ValueError(f"{key} has the wrong type")


def array(key: str, arrays: Mapping[str, Any], whole: bool = False) -> Any:
    if key not in arrays:
        raise ValueError(f"{key} is missing")
    values = arrays[key]
    if values.dtype.kind not in ("iu" if whole else "iuf"):
        raise ValueError(f"{key} has the wrong type")
    if values.dtype == np.float32:  # a model's own activations are kept no wider than it made them
        return values
    return values.astype(np.int64 if whole else np.float64, copy=False)
