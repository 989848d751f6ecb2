"""What a student sees."""

import numpy as np
import pytest
from seen import Seen, check_text

from animate.clip.strip import filmstrip
from animate.lessons import LESSONS, find
from animate.marks.kinds import Dots, Shape
from animate.style.look import Look

SCENES = [(name, scene) for name in LESSONS for scene in find(name).scenes]


def ending(taught, name, scene, **given):
    options, subject = find(name).settings(given), taught(name)
    quiz = find(name).quiz(subject, Look.pick(options))
    del options["scene"]
    return quiz, Seen(subject, scene, answer=quiz.ending, **options)


def written(marks):
    return "".join(mark.text for mark in marks).replace(" ", "")


def distance(place, mark):
    """To the nearest of a mark's dots, or to its line."""
    if isinstance(mark, Dots) or len(mark.points) < 2:
        return np.hypot(*(mark.points - place).T).min(initial=np.inf)
    starts, steps = mark.points[:-1], np.diff(mark.points, axis=0)
    shares = ((place - starts) * steps).sum(axis=1) / ((steps**2).sum(axis=1) + 1e-12)
    return np.nanmin(np.hypot(*(starts + shares.clip(0, 1)[:, None] * steps - place).T))


@pytest.mark.parametrize(("name", "scene"), SCENES)
def test_each_scene_ends_on_the_answer_with_arrows_to_what_is_drawn(taught, name, scene):
    quiz, seen = ending(taught, name, scene)
    assert written(seen.all("caption")) == quiz.headline.replace(" ", "")
    check_text(seen.canvas, len(seen.footage) - 1)
    drawn = [
        mark
        for mark in seen.marks
        if not mark.role.startswith("pointer") and mark.role != "grid"
        if isinstance(mark, Dots) or (isinstance(mark, Shape) and mark.stroke)
    ]
    assert seen.all("pointer")
    for head in seen.all("pointer"):
        assert min(distance(head.points[1], mark) for mark in drawn) < 7.5


@pytest.mark.parametrize(("name", "scene"), SCENES)
def test_the_ending_fits_a_phone_in_japanese(taught, name, scene):
    quiz, seen = ending(taught, name, scene, lang="ja", size="phone")
    assert written(seen.all("caption")) == quiz.headline.replace(" ", "") and seen.all("pointer")
    check_text(seen.canvas, len(seen.footage) - 1)


def test_a_users_label_takes_the_place_of_the_lessons_name_for_a_run(taught):
    _, seen = ending(taught, "regularisation", "fit", label={"3": "strong"})
    assert [mark.text for mark in seen.all("run name")] == ["no penalty", "small penalty", "strong"]


@pytest.mark.parametrize(("name", "scene"), [("overfitting", "fit"), ("activations", "fit")])
def test_a_filmstrip_ends_on_the_answer(taught, name, scene):
    quiz, seen = ending(taught, name, scene)
    page = filmstrip(seen.footage.made, "A title", quiz.ending)
    answer = [mark for mark in page.still if mark.role == "caption"]
    assert written(answer) == quiz.headline.replace(" ", "")
    assert any(mark.role == "pointer" for mark in page.still)
    check_text(page, 0)
