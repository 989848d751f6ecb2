import numpy as np
import pytest
from seen import Seen, check_text

from animate.clip.pointers import Answer, Pointer
from animate.marks.box import Box

TEXT = "look at this place"


def seen_with(run, *pointers, scene="fit", **options):
    return Seen(run, scene, answer=Answer("So it is.", pointers, "Watch."), **options)


def target(head):
    """An arrow stops 6 short of it."""
    tip, base = head.points[1], head.points[[0, 2]].mean(axis=0)
    return tip + 6 * (tip - base) / np.hypot(*(tip - base))


@pytest.mark.parametrize("size", ["blog", "phone"])
@pytest.mark.parametrize("place", [(0.05, 1), (3, 0), (5.9, -1)])
def test_an_arrow_leads_to_the_place_from_a_label_that_hides_no_point(classic, place, size):
    seen = seen_with(classic, Pointer(TEXT, "fit", *place), size=size)
    assert seen.values(target(seen.one("pointer")), "fit") == pytest.approx(place, abs=0.03)
    check_text(seen.canvas, len(seen.footage) - 1)
    for line in seen.all("pointer label"):
        assert not any(
            line.box.overlaps(Box(x - 2, y - 2, x + 2, y + 2)) for x, y in seen.one("points").points
        )


def test_the_answer_waits_for_the_last_frame(short):
    seen = seen_with(short, Pointer(TEXT, "fit", 3, 0), position=-2)
    assert seen.one("caption").text == "Watch." and not seen.all("pointer")


def test_a_stretch_is_shaded_and_pointed_at_in_its_middle(classic):
    seen = seen_with(classic, Pointer(TEXT, "fit", 4, 0.5, until=6))
    shaded = seen.x(seen.one("pointed stretch").points, "fit")
    assert (shaded.min(), shaded.max()) == pytest.approx((4, 6), abs=0.03)
    assert seen.x(target(seen.one("pointer")), "fit") == pytest.approx(5, abs=0.03)


def test_a_scene_draws_only_the_pointers_of_its_own_plots(short):
    pointers = Pointer("on the fit", "fit", 3, 0), Pointer("loss", "loss", 30, 5)
    assert seen_with(short, *pointers, scene="loss").one("pointer label").text == "loss"


def test_labels_for_one_place_keep_clear_of_each_other(classic):
    seen = seen_with(classic, *(Pointer(f"{TEXT} {n}", "fit", 3, 0) for n in range(3)))
    assert len(seen.all("pointer")) == 3
    check_text(seen.canvas, len(seen.footage) - 1)


def test_a_place_outside_the_view_gets_no_arrow(classic):
    assert not seen_with(classic, Pointer(TEXT, "fit", 5, -1), xlim=(0, 3)).all("pointer")
