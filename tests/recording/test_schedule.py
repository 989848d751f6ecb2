import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from animate.recording.schedule import At, ByChange, Evenly, Every, in_between, looks, thinned


def settling(iteration):
    """A curve that makes nearly all of its move in the first 100 iterations."""
    return np.array([1 - np.exp(-iteration / 30)])


@given(
    st.one_of(
        st.integers(5, 5000).map(Every),
        st.lists(st.integers(0, 5000)).map(lambda some: At(tuple(sorted(set(some))))),
        st.integers(2, 100).map(Evenly),
        st.integers(2, 100).map(ByChange),
    ),
    st.integers(0, 3000),
)
def test_any_schedule_chooses_among_its_looks_and_keeps_both_ends(schedule, last):
    looked = looks(schedule, last)
    chosen = schedule.choose(looked, settling)
    assert chosen == sorted(set(chosen) & set(looked)) and (chosen[0], chosen[-1]) == (0, last)
    if isinstance(schedule, Evenly | ByChange):
        assert len(chosen) == min(schedule.count, last + 1)


def test_a_loop_that_takes_several_steps_at_a_time():
    assert Every(10).choose([0, 4, 8, 12, 16, 20, 24], settling) == [0, 12, 20, 24]


def test_by_change_dwells_where_the_curve_moves():
    schedule = ByChange(40)
    chosen = np.array(schedule.choose(looks(schedule, 3000), settling))
    assert np.sum(chosen <= 100) >= 25 and np.diff(settling(chosen)).max() < 0.07
    assert np.diff(chosen).max() < 1000  # the quiet end is not passed in one step


def test_states_are_put_between_snapshots_until_nothing_jumps():
    shown = in_between([0, 1500, 3000], range(3001), settling)
    assert {0, 1500, 3000} < set(shown) and np.diff(settling(np.array(shown))).max() <= 0.08


@pytest.mark.parametrize("schedule", [Every(1), Evenly(40), ByChange(40)], ids=repr)
def test_thinning_makes_room_and_keeps_both_ends(schedule):
    _, kept = thinned(schedule, range(101), settling, room=100)
    assert len(kept) <= 75 and (kept[0], kept[-1]) == (0, 100)
