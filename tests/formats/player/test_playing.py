"""The player's clock and controls, in Chromium."""

import pytest
from pages import network, page, reel

CALM = {"reduced_motion": "reduce"}


def at(opened):
    return int(opened.input_value("#slider"))


def test_each_frame_has_its_own_time_and_the_clip_loops(visit):
    opened = visit(page(reel(network, 4, durations=[0.1, 1, 0.1, 2])))
    seen = []
    for wait in (50, 100, 900, 100, 100, 1900, 100):
        opened.clock.run_for(wait)
        seen.append(at(opened))
    assert seen == [0, 1, 1, 2, 3, 3, 0]
    opened.get_by_role("button", name="Pause").click()
    opened.clock.run_for(500)
    assert at(opened) == 0 and opened.get_by_role("button", name="Play").count() == 1


def test_a_clip_that_plays_once_stops_at_its_end(visit):
    opened = visit(page(reel(network, 4, loop=False)))
    opened.clock.run_for(950)
    assert at(opened) == 3 and opened.get_attribute("#toggle", "aria-label") == "Play"


@pytest.mark.parametrize(("speed", "frame"), [("0.25", 2), ("4", 41)])
def test_the_speed(visit, speed, frame):
    opened = visit(page(reel(network, 60)))
    opened.get_by_label("Speed").select_option(speed)
    opened.clock.run_for(1040)
    assert at(opened) == frame


def test_the_slider_and_the_keys(visit):
    opened = visit(page(reel(network, 9)))
    opened.fill("#slider", "4")
    for key, frame in [("ArrowLeft", 3), ("End", 8), ("ArrowRight", 8), ("Home", 0)]:
        opened.keyboard.press(key)
        opened.clock.run_for(300)
        assert at(opened) == frame
    opened.keyboard.press(" ")
    opened.clock.run_for(250)
    assert opened.get_attribute("#slider", "aria-valuetext") == "caption 2"


def test_an_exact_iteration_or_else_the_nearest(visit):
    opened = visit(page(reel(network, 5, iterations=[0, 7, 100, None, 3000])))
    field = opened.get_by_label("Iteration")
    for typed, frame, shown in [("7", 1, "7"), ("90", 2, "100"), ("3000", 4, "3000")]:
        field.fill(typed)
        field.press("Enter")
        opened.clock.run_for(300)
        assert (at(opened), field.input_value()) == (frame, shown)
        assert ("nearest" in opened.inner_text("#notice")) == (typed != shown)


def test_a_stage_is_played_and_then_waits(visit):
    opened = visit(page(reel(network, 12, stops=[2, 7, 11])))
    assert not opened.get_by_label("Iteration").is_visible()
    opened.get_by_role("button", name="Next stage").click()
    assert (at(opened), opened.inner_text("#stage")) == (2, "1 / 3")
    opened.keyboard.press("PageDown")
    opened.clock.run_for(150)
    assert (at(opened), opened.inner_text("#stage")) == (4, "2 / 3")
    opened.clock.run_for(2000)
    assert at(opened) == 7
    opened.get_by_role("button", name="Previous stage").click()
    assert at(opened) == 2


def test_with_reduced_motion_it_starts_still_on_the_result_and_stages_cut(visit):
    opened = visit(page(reel(network, 12, stops=[2, 7, 11])), **CALM)
    opened.clock.run_for(3000)
    assert at(opened) == 11
    for key in ("PageUp", "PageUp", "PageDown"):
        opened.keyboard.press(key)
    assert at(opened) == 7
