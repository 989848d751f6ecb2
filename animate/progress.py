"""Talking to whoever runs the command: a progress line, for work that turns out to be long."""

import os
import sys
import time
from collections.abc import Callable
from typing import TextIO

Report = Callable[[str, float], None]  # what is being done, and the share of it that is done

_WIDTH = 40


def silent(task: str, done: float) -> None:
    """The Report that says nothing."""


def say(text: str, stream: TextIO | None) -> None:
    """If no one is listening any more, as after `| head -1`, the work goes on."""
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # What is left in the buffer would fail again on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Progress:
    """The command line's Report. It rewrites one line on a terminal, and is sparing in a log."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 1
        self._terminal = sys.stderr is not None and sys.stderr.isatty()

    def __call__(self, task: str, done: float) -> None:
        if time.monotonic() < self._due:
            return
        line = f"{task} {done:.0%}"
        say(line.ljust(_WIDTH) + "\r" if self._terminal else line + "\n", sys.stderr)
        self._due = time.monotonic() + (0.2 if self._terminal else 2)

    def clear(self) -> None:
        if self._terminal:
            say(" " * _WIDTH + "\r", sys.stderr)
