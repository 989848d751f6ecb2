import contextvars
import threading
from functools import partial

import pytest

from animate.formats import background


def threads_of(count):
    done = []

    def note(number):
        done.append((number, threading.current_thread()))

    background.perform(partial(note, number) for number in range(count))
    assert [number for number, _ in done] == list(range(count))
    return {thread for _, thread in done}


def test_chores_are_done_in_order_on_one_thread_that_then_ends():
    (thread,) = threads_of(50)
    assert thread is not threading.current_thread() and not thread.is_alive()


def test_without_a_spare_core_they_are_done_in_place():
    context = contextvars.copy_context()
    context.run(background.SPARE_CORE.set, False)
    assert context.run(threads_of, 5) == {threading.current_thread()}


@pytest.mark.parametrize("count", [1, 1000])
def test_a_failed_chore_is_raised_and_few_more_are_made(count):
    made = []

    def fail():
        raise OSError("No space left on device")

    def chores():
        for number in range(count):
            made.append(number)
            yield fail

    with pytest.raises(OSError, match="No space"):
        background.perform(chores())
    assert len(made) < 8


def test_ctrl_c_leaves_no_thread_writing():
    def chores():
        yield list
        raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        background.perform(chores())
    assert threading.active_count() == before
