"""Which of a table's columns are x and y."""

import re
import unicodedata

from animate.data.header import Column
from animate.errors import AnimateError
from animate.options import suggestion


def choose(columns: list[Column], x: str | None, y: str | None) -> tuple[Column, Column]:
    """The columns that were asked for. The others only where the table leaves no doubt."""
    present = [each for each in columns if each.kind != "missing" or each.name]
    chosen = {axis: _find(columns, axis, key) for axis, key in (("x", x), ("y", y)) if key}
    for axis in "xy":
        named = [each for each in present if re.fullmatch(rf"{axis}([(\[].*)?", _fold(each.label))]
        if axis not in chosen and len(named) == 1 and named[0] not in chosen.values():
            chosen[axis] = named[0]
    rest = [each for each in present if each not in chosen.values()]
    open_axes = [axis for axis in "xy" if axis not in chosen]
    counters = [each for each in rest if each.counts_rows]
    if len(rest) == len(open_axes) + 1 and (counters[:1] == rest[:1] or len(counters) == 1):
        rest.remove(counters[0])
    if open_axes and len(rest) != len(open_axes):
        raise AnimateError(f"It is not clear which columns to use. {_menu(present)}")
    chosen.update(zip(open_axes, rest))

    if chosen["x"] == chosen["y"]:
        raise AnimateError(f"--x and --y are the same column. {_menu(present)}")
    for axis, column in chosen.items():
        if column.kind in ("text", "missing") or (axis, column.kind) == ("y", "date"):
            holds = {"text": "text", "missing": "nothing", "date": "dates"}[column.kind]
            raise AnimateError(
                f"Column {column} holds {holds}, but {axis} needs numbers. {_menu(present)}"
            )
    return chosen["x"], chosen["y"]


def _fold(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _find(columns: list[Column], axis: str, key: str) -> Column:
    exact = [each for each in columns if each.name == key]
    alike = [each for each in columns if _fold(key) in (_fold(each.name), _fold(each.label))]
    numbered = [each for each in columns if str(each.position + 1) == key.strip()]
    if alike and numbered and numbered[0] not in alike:
        raise AnimateError(
            f"--{axis} {key} is both the name of column {alike[0].position + 1} and the number of "
            "another. Give the columns names that are not numbers."
        )
    if found := exact or alike or numbered:
        return found[0]
    hint = suggestion(key, [each.name for each in columns])
    raise AnimateError(f"It has no column {key!r} for --{axis}.{hint} {_menu(columns)}")


def _menu(columns: list[Column]) -> str:
    first: dict[str, Column] = {}
    for each in columns:
        first.setdefault(each.name or str(each), each)
    listed = ", ".join(map(str, list(first.values())[:60])) + (", …" if len(first) > 60 else "")
    return f"Choose with --x and --y, by name or number, from: {listed}."
