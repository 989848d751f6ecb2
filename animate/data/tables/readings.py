"""A column may be read in several ways. One is taken only if the cells rule out the others."""

from collections.abc import Callable, Iterable

import numpy as np

from animate.arrays import Floats


class BadCell(Exception):
    """A cell that stops the reading. `problem` follows the cell's text in the message."""

    def __init__(self, position: int, problem: str) -> None:
        self.position, self.problem = position, problem


def unlike(position: int, what: str) -> BadCell:
    return BadCell(
        position, f"is not {what} like the others. Correct it, or empty the cell to skip the row"
    )


def possible(read: Callable[[str], Floats], ways: Iterable[str]) -> dict[str, Floats]:
    """The different results of the ways that can read every cell.

    If none can, the cell to blame is the one that stopped the way that came furthest.
    """
    results: dict[str, Floats] = {}
    failures = []
    for way in ways:
        try:
            result = read(way)
        except BadCell as failure:
            failures.append(failure)
            continue
        if not any(np.array_equal(result, each, equal_nan=True) for each in results.values()):
            results[way] = result
    if not results:
        raise max(failures, key=lambda failure: failure.position)
    return results


def undecided(results: dict[str, Floats], option: str, spell: Callable[[float], str]) -> BadCell:
    """The first cell on which the readings differ most, with each reading and its option."""
    rows = np.sort(np.nan_to_num(list(results.values())), axis=0)
    position = int(np.count_nonzero(np.diff(rows, axis=0), axis=0).argmax())
    ways = [f"{spell(result[position])} ({option} {way})" for way, result in results.items()]
    return BadCell(position, f"may be {' or '.join(ways)}. Add the option that is right")
