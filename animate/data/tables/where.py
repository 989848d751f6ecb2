"""The rows of a long table that --where picks."""

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from animate.data.labels import fold
from animate.data.tables import cells
from animate.data.tables.choice import Choice
from animate.data.tables.columns import Column
from animate.errors import AnimateError
from animate.options import suggestion


def pick(
    where: dict[Column, list[str]], columns: Mapping[Column, Sequence[str]]
) -> tuple[NDArray[np.bool_], str]:
    """The rows that have one of the wanted values in each of the columns, and a remark."""
    kept = np.array(True)
    remark = ""
    for column, wanted in where.items():
        own = columns[column]
        if _names_groups_once(own):
            own = list(accumulate(own, _ditto))
            remark += f" An empty cell in column {column} is taken to repeat the one above it."
        found = list(dict.fromkeys(own))
        matching = set()
        for value in wanted:
            alike = {cell for cell in found if _key(cell) == _key(value)}
            if not alike:
                listed = ", ".join(repr(cell[:30]) for cell in found[:20])
                raise AnimateError(
                    f"No row has {value!r} in column {column}.{suggestion(value, found[:2000])} "
                    f"It holds {listed}{', …' if len(found) > 20 else ''}."
                )
            matching |= alike
        kept = kept & np.array([cell in matching for cell in own])
    if not kept.any():
        raise AnimateError("No row meets every --where at once. Leave one of them out.")
    return kept, f"--where keeps {kept.sum():,} of {len(kept):,} rows.{remark}"


def hint(columns: list[Column], choice: Choice) -> list[str]:
    """A remark on a table that holds several series, one under or between the others."""
    x = choice.inputs[0].sample
    if choice.where or len(choice.inputs) > 1 or 2 * len(set(x)) > len(x):
        return []
    for column in columns:
        is_series = column.kind == "text" and len(set(zip(column.sample, x))) == len(x)
        groups = len(set(column.sample))
        if is_series and column is not choice.output and column.name and 2 * groups <= len(x):
            return [
                f"Each x comes once for each {column.name!r}, and all are fitted together. "
                f'To fit one, add --where "{column.name}={column.sample[0]:.40}".'
            ]
    return []


def _names_groups_once(column: Sequence[str]) -> bool:
    """Whether each value stands only in the first row of its group, as in a printed table."""
    filled = [at for at, cell in enumerate(column) if cell.strip()]
    if filled[:1] != [0] or 2 * len(filled) > len(column):
        return False
    return len(filled) > 1 and all(column[a] != column[b] for a, b in pairwise(filled))


def _ditto(above: str, cell: str) -> str:
    return cell if cell.strip() else above


def _key(cell: str) -> str | float | bool:
    """2020 matches 2020.0, and true matches TRUE and 1."""
    text = fold(cells.unquoted(cell))
    if text in ("true", "false"):
        return text == "true"
    if cells.kind(text) == "date":
        return text.replace("t", " ").removesuffix(" 00:00:00")
    try:
        return float(text) if cells.kind(text) == "number" and len(text) < 16 else text
    except ValueError:
        return text
