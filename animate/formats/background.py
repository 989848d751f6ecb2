"""Compressing one frame on a second thread, while the next is painted.

The compressors let go of Python's lock, so one clip can keep two cores busy.
"""

import threading
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from queue import Queue

Chore = Callable[[], object]

# False where the other cores have longer work, from which a second thread would only take time.
SPARE_CORE = ContextVar("spare core", default=True)

_WAITING = 2  # chores at most, for each holds a frame


def perform(chores: Iterable[Chore]) -> None:
    """Do the chores in order. One may be done after the next is made, so it shares no buffer."""
    if not SPARE_CORE.get():
        for chore in chores:
            chore()
        return

    waiting: Queue[Chore | None] = Queue(_WAITING)
    errors: list[Exception] = []

    def work() -> None:
        while chore := waiting.get():
            try:
                chore()
            except Exception as error:
                errors.append(error)

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        for chore in chores:
            if errors:
                break
            waiting.put(chore)
    finally:
        waiting.put(None)
        thread.join()
    if errors:
        raise errors[0]
