"""Independent tasks on several cores. Each task writes its own file, so the bytes never differ."""

import functools
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, TypeVar

from animate.errors import AnimateError
from animate.formats.background import SPARE_CORE
from animate.progress import Report
from animate.scenes import SCENES
from animate.scenes.planes import PLANES

Result = TypeVar("Result")
Task = Callable[[Report], Result]

_MOST = 4  # each worker has its own frames in memory
_WORTH_SPAWNING = 200_000_000  # pixels: a spawned worker first has to import everything
_THREADED = ("jax", "tensorflow", "torch", "polars")  # Python does not see the threads they start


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
    threaded = threading.active_count() > 1 or any(name in sys.modules for name in _THREADED)
    if sys.platform == "linux" and not threaded:
        return "fork"
    if _is_our_process() and pixels > _WORTH_SPAWNING:
        return "spawn"
    return None


def perform(tasks: Sequence[Task[Result]], method: str | None, report: Report) -> list[Result]:
    """Every task's result, in order. The longest task should be the first.

    If one fails, or on Ctrl-C, all workers are stopped.
    """
    done = [0.0] * len(tasks)

    def note(number: int, _: str, share: float) -> None:
        done[number] = max(done[number], share)
        report("drawing", sum(done) / len(done))

    if method is None or len(tasks) < 2:
        return [task(functools.partial(note, number)) for number, task in enumerate(tasks)]
    with _workers(tasks, method, min(_cores(), _MOST, len(tasks))) as results:
        return results(note)


def while_loading(task: Task[Result], report: Report) -> Result:
    """The task's result. Meanwhile the code that draws is imported, which takes as long.

    In another's program the task is done in place, for it may call that program's functions.
    """
    if not _is_our_process() or start_method(0) != "fork":
        return task(report)

    def with_input(report: Report) -> Result:
        if sys.__stdin__:  # multiprocessing shuts it, but a table may be piped in
            sys.stdin = os.fdopen(0, closefd=False)
        return task(report)

    with _workers([with_input], "fork", 1, _imports()) as results:
        return results(lambda _, doing, share: report(doing, share))[0]


def _imports() -> Iterator[object]:
    """Imports, one at each step, what is likeliest to be needed next."""
    for name in ("painters.raster", "publishing.batch", "formats.gif", "formats.png"):
        yield import_module(f"animate.{name}")
    for table in (SCENES, PLANES):
        for scene in sorted(table.keys() & {"fit", "loss", "units"}):
            yield resolve_name(table[scene])


def _is_our_process() -> bool:
    """Whether the program is `python -m animate`, or the installed command, which imports that."""
    main = getattr(sys.modules["__main__"], "__spec__", None)
    return "animate.__main__" in sys.modules or (main and main.name) == "animate.__main__"


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _workers(
    tasks: Sequence[Task[Any]], method: str, count: int, chores: Iterable[object] = ()
) -> Iterator[Any]:
    """Start workers on the first tasks, and give a function that waits for all the results.

    While there is nothing to hear from them, it steps through `chores`.
    """
    import multiprocessing.connection

    context: Any = multiprocessing.get_context(method)
    waiting = iter(range(len(tasks)))
    busy: dict[Any, int] = {}  # a worker's pipe, and the number of its task
    processes = []

    def employ(pipe: Any) -> None:
        if (number := next(waiting, None)) is not None:
            busy[pipe] = number
            pipe.send(number)

    def results(note: Callable[[int, str, float], None]) -> list[Any]:
        finished, steps = {}, iter(chores)
        while busy:
            ready = multiprocessing.connection.wait(list(busy), timeout=0)
            if not ready and next(steps, None) is None:
                ready = multiprocessing.connection.wait(list(busy))
            for pipe in ready:
                kind, value = _receive(pipe)
                if kind == "error":
                    raise value
                if kind == "progress":
                    note(busy[pipe], *value)
                else:
                    finished[busy.pop(pipe)] = value
                    employ(pipe)
        return [finished[number] for number in range(len(tasks))]

    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            processes.append(context.Process(target=_work, args=(tasks, theirs)))
            processes[-1].start()
            theirs.close()
            employ(ours)
        yield results
    finally:
        started = [process for process in processes if process.pid]
        for process in started:
            process.kill()
        for process in started:
            process.join()


def _receive(pipe: Any) -> tuple[str, Any]:
    try:
        return pipe.recv()
    except (EOFError, ConnectionError):
        raise AnimateError(
            "A worker process was killed, perhaps for lack of memory. "
            "Try a smaller --size, or less data."
        ) from None


def _work(tasks: Sequence[Task[Any]], pipe: Any) -> None:
    """Do the tasks whose numbers are sent, until the parent stops us or is gone."""
    import multiprocessing.connection

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears it, and stops us
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parent: Any = multiprocessing.parent_process()
    due = time.monotonic() + 0.1

    def report(doing: str, share: float) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = time.monotonic() + 0.1
            if not parent.is_alive():
                os._exit(1)
            pipe.send(("progress", (doing, share)))

    while parent.sentinel not in multiprocessing.connection.wait([pipe, parent.sentinel]):
        try:
            number = pipe.recv()
            SPARE_CORE.set(number == 0)
            pipe.send(("result", tasks[number](report)))
        except Exception as error:
            pipe.send(("error", error))
