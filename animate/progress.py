"""A progress line on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable

Report = Callable[[str, float], None]  # what is being done, and the share of it that is done


def silent(task: str, done: float) -> None:
    """The Report that says nothing."""


class Progress:
    """The command line's Report. It rewrites one line on a terminal, and is sparing in a log."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1

    def __call__(self, task: str, done: float) -> None:
        if time.monotonic() >= self._due:
            terminal = sys.stderr.isatty()
            sys.stderr.write(
                f"{task} {done:.0%}".ljust(40) + "\r" if terminal else f"{task} {done:.0%}\n"
            )
            self._due = time.monotonic() + (0.2 if terminal else 2)

    def clear(self) -> None:
        if sys.stderr.isatty():
            sys.stderr.write(" " * 40 + "\r")
