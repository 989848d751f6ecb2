"""Independent tasks on several cores. Each task writes its own file, so the bytes never differ."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from animate.errors import AnimateError
from animate.progress import Report

Result = TypeVar("Result")

_MOST = 4  # each worker has its own frames in memory
_WORTH_SPAWNING = 200_000_000  # pixels: a spawned worker first has to import everything


def start_method(pixels: int) -> str | None:
    """How workers may be started here without harm, if at all.

    A fork is safe only on Linux and with no other thread. A spawned worker runs the main script
    again, which is safe only when that is our own.
    """
    if _cores() < 2:
        return None
    multiprocessing = sys.modules.get("multiprocessing")
    if multiprocessing and multiprocessing.current_process().daemon:
        return None
    if sys.platform == "linux" and threading.active_count() == 1:
        return "fork"
    main = getattr(sys.modules["__main__"], "__spec__", None)
    return (
        "spawn" if main and main.name == "animate.__main__" and pixels > _WORTH_SPAWNING else None
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def perform(
    tasks: Sequence[Callable[[Report], Result]], method: str | None, report: Report
) -> list[Result]:
    """Every task's result, in order. If one fails, or on Ctrl-C, all workers are stopped."""
    done = [0.0] * len(tasks)

    def note(number: int, share: float) -> None:
        done[number] = max(done[number], share)
        report("drawing", sum(done) / len(done))

    if method is None or len(tasks) < 2:
        return [task(lambda _, share, at=at: note(at, share)) for at, task in enumerate(tasks)]  # type: ignore[misc]

    import multiprocessing.connection

    context: Any = multiprocessing.get_context(method)
    waiting, results = list(enumerate(tasks)), dict[int, Result]()
    running: dict[Any, tuple[int, Any]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < min(_cores(), _MOST):
                number, task = waiting.pop(0)
                reader, writer = context.Pipe(duplex=False)
                running[reader] = (
                    number,
                    context.Process(target=_work, args=(task, writer, os.getpid())),
                )
                running[reader][1].start()
                writer.close()
            for reader in multiprocessing.connection.wait(list(running)):
                kind, value = _receive(reader)
                if kind == "error":
                    raise value
                number, process = running[reader]
                note(number, value if kind == "progress" else 1)
                if kind == "result":
                    results[number] = value
                    process.join()
                    del running[reader]
    finally:
        for _, process in running.values():
            if process.pid:
                process.kill()
                process.join()
    return [results[number] for number in range(len(tasks))]


def _receive(reader: Any) -> tuple[str, Any]:
    try:
        return reader.recv()
    except EOFError:
        raise AnimateError(
            "A worker process was killed, perhaps for lack of memory. Try a smaller --size."
        ) from None


def _work(task: Callable[[Report], Any], writer: Any, parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and stops us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    due = time.monotonic()

    def report(_: str, share: float) -> None:
        nonlocal due
        if time.monotonic() > due + 0.2:
            due = time.monotonic()
            if os.name == "posix" and os.getppid() != parent:
                os._exit(1)
            writer.send(("progress", share))

    try:
        writer.send(("result", task(report)))
    except Exception as error:
        writer.send(("error", error))
