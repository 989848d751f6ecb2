import numpy as np
import pytest
from seen import Seen, check_text, footage

import animate
from animate.clip.options import Playback
from animate.clip.pointers import Answer, Pointer
from animate.clip.timeline import Timeline, thinned
from animate.scenes.beats import Beat, Moment, linear, smooth

BEATS = [
    Beat(Moment(0, 0), 2, caption="held"),
    Beat(Moment(0, 1), 1, linear, "moved"),
    Beat(Moment(0, 1), 3),
    Beat(Moment(5, 2), 0.4, smooth),
]


def test_a_moment_is_a_function_of_time():
    timeline = Timeline(BEATS, fps=10)
    moments = [timeline.at(seconds) for seconds in (0, 1.9, 2.25, 4, 6.1, 99)]
    assert moments[:4] == [(0, 0, 1), (0, 0, 1), (0, 1, 0.25), (0, 1, 1)]
    assert moments[4:] == [pytest.approx((5, 2, smooth(0.25))), (5, 2, 1)]


@pytest.mark.parametrize(("fps", "moved"), [(10, 25), (50, 50)])
def test_a_hold_is_one_frame_and_a_move_is_smooth(fps, moved):
    timeline = Timeline(BEATS, fps)
    frames = timeline.frames
    assert [frame.caption for frame in frames[: moved + 2]] == ["held", *["moved"] * moved, ""]
    assert sum(frame.seconds for frame in frames) == pytest.approx(6.4)
    assert frames[moved].moment.progress == 1 == frames[-1].moment.progress
    assert [len(stage) for stage in timeline.stages()] == [1, moved + 1, 0.4 * moved]


@pytest.mark.parametrize("most", [2, 3, 4, 10, 36, 99])
def test_thinning_keeps_the_ends_and_then_each_caption_and_the_holds(most):
    frames = Timeline(BEATS, fps=10).frames
    kept = thinned(frames, most)
    assert len(set(kept)) == min(most, 37) and (kept[0], kept[-1]) == (0, 36)
    assert most < 3 or 25 in kept
    assert most < 4 or 26 in kept


def test_a_note_is_a_pause_on_its_iteration(short):
    clip = footage(short, "fit", note=["20: it bends: $5", "40: later"])
    assert [frame.caption for frame in clip.frames] == ["", "", "it bends: $5", "", "later", "", ""]
    assert clip.durations[1] == 0.1 and clip.durations[2] >= 2
    seen = Seen(short, "fit", 20, note="20: it bends")
    assert seen.one("caption").text == "it bends" and seen.counter["iteration"] == "20"
    assert seen.one("caption").y > seen.plots["fit"].area.bottom


@pytest.mark.parametrize("typed", ["1,000: at 12:00", "1000：at 12:00", " 1000 :at 12:00"])
def test_a_note_as_people_type_it(typed):
    assert Playback(note=typed).note == ((1000, "at 12:00"),)


def test_a_note_off_the_run_names_the_nearest_iteration(short):
    with pytest.raises(animate.AnimateError, match="nearest that it holds is 30"):
        footage(short, "fit", note="27: no")
    with pytest.raises(animate.AnimateError, match="no meaning"):
        footage(short, "buildup", note="20: no")


@pytest.mark.parametrize("size", ["blog", "phone"])
def test_an_answer_ends_the_clip_and_points_at_its_place(classic, size):
    pointers = [
        Pointer("the trough is missed", "fit", 4.7, -0.9),
        Pointer("elsewhere", "loss", 1, 1),
    ]
    answer = Answer("Too few units bend on the right.", pointers, hint="Watch the right.")
    first, last = (Seen(classic, "fit", position=at, answer=answer, size=size) for at in (0, -1))
    assert first.one("caption").text == answer.hint and not first.all("pointer")
    assert last.one("caption").text == answer.text and answer.text in last.footage.alt
    plot, head = last.plots["fit"], last.one("pointer").points
    assert np.hypot(*(head - (plot.across(4.7), plot.down(-0.9))).T).min() < 8
    check_text(last.canvas, len(last.footage) - 1, 12)
