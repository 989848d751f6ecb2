import os
import sys
import threading

import pytest
from helpers import python

from animate.errors import AnimateError
from animate.progress import silent
from animate.publishing import workers

linux = pytest.mark.skipif(sys.platform != "linux", reason="only there is a fork safe")


@pytest.fixture
def forkable(monkeypatch):
    """As in a program with two cores, one thread and no framework."""
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    monkeypatch.setattr(threading, "active_count", lambda: 1)
    for name in ("jax", "tensorflow", "torch", "polars", "animate.__main__"):
        monkeypatch.delitem(sys.modules, name, raising=False)


@linux
@pytest.mark.parametrize("name", ["jax", "tensorflow", "torch"])
def test_there_is_no_fork_once_a_framework_may_have_threads(forkable, monkeypatch, name):
    assert workers.start_method(10**9) == "fork"
    monkeypatch.setitem(sys.modules, name, object())
    assert workers.start_method(10**9) is None


@linux
def test_there_is_no_fork_beside_another_thread(forkable, monkeypatch):
    monkeypatch.setattr(threading, "active_count", lambda: 2)
    assert workers.start_method(10**9) is None


@linux
def test_results_keep_their_order_and_workers_take_several_tasks(forkable):
    tasks = [lambda _, at=at: (at, os.getpid()) for at in range(9)]
    numbers, processes = zip(*workers.perform(tasks, "fork", silent))
    assert numbers == tuple(range(9))
    assert len(set(processes)) == 2 and os.getpid() not in processes


@linux
def test_an_error_or_a_death_stops_the_other_workers(forkable):
    def refuse(_):
        raise AnimateError("No.")

    def endless(_):
        threading.Event().wait()

    with pytest.raises(AnimateError, match="No"):
        workers.perform([endless, refuse], "fork", silent)
    with pytest.raises(AnimateError, match="killed"):
        workers.perform([endless, lambda _: os._exit(9)], "fork", silent)


def test_anothers_program_trains_in_its_own_process(forkable):
    assert workers.while_loading(lambda _: os.getpid(), silent) == os.getpid()


@linux
def test_the_command_reads_its_input_in_a_worker_while_matplotlib_loads():
    script = """
import os, sys, animate.__main__
from animate.publishing import workers

workers._cores = lambda: 2
waiting, go = os.pipe()

def task(_):
    os.read(waiting, 1)  # or it might be done before anything is imported
    return sys.stdin.read(), "matplotlib" in sys.modules

def imports(usual=workers._imports):
    yield from usual()
    os.write(go, b".")

workers._imports = imports
print(*workers.while_loading(task, print), "matplotlib" in sys.modules)
"""
    assert python("-c", script, input=b"piped").stdout.split() == [b"piped", b"False", b"True"]
