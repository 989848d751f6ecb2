"""What holds for every scene of classes or of several inputs."""

import functools
import re

import numpy as np
import pytest
from helpers import optional
from planar import LONG, NAMES, run, sampled, train
from seen import Seen, check_text, footage

import animate
from animate.model.activations import ACTIVATIONS
from animate.scenes.planes import PLANES
from animate.style.sizes import SIZES
from animate.style.themes import THEMES


def scenes_of(made):
    scenes = list(PLANES)
    if made.about.hidden == ():
        scenes = ["fit", "network", "space"]
    if not len(made.y):
        scenes.remove("space")
    return [scene for scene in scenes if scene != "centres" or len(made.data.inputs) <= 2]


@functools.cache
def compared(name):
    return (
        {"wide": run("wide"), "plain": run("moons")}
        if name == "wide"
        else dict.fromkeys("abc", run(name))
    )


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("name", NAMES)
def test_text_is_inside_can_be_read_and_overlaps_nothing(name, size):
    turn = NAMES.index(name) + list(SIZES).index(size)  # each run gets each language and theme
    look = {"size": size, "lang": ("en", "ja")[turn % 2], "theme": list(THEMES)[turn % 3]}
    for scene in scenes_of(run(name)):
        clip = footage(run(name), scene, **look)
        for position in (0, len(clip) - 1):
            check_text(clip.canvas(clip.look.size), position, 12 if size == "phone" else 11)


@pytest.mark.parametrize("size", ["blog", "phone"])
@pytest.mark.parametrize("name", ["wide", "named", "surface", "many inputs, three classes"])
def test_text_in_comparisons(name, size):
    for scene in scenes_of(run(name)):
        clip = footage(compared(name), scene, size=size)
        check_text(clip.canvas(clip.look.size), len(clip) - 1, 12 if size == "phone" else 11)


@pytest.mark.parametrize("size", ["blog", "phone"])
@pytest.mark.parametrize("scene", PLANES)
def test_long_names_are_whole(scene, size):
    said = " ".join(Seen(run("named"), scene, size=size).texts)
    assert all(name in said for name in [*LONG, *(each.name for each in run("named").data.inputs)])


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ("fit", "class 1"),
        ("units", "the largest 20 of 100"),
        ("centres", "the largest 60 of 100"),
        ("network", "of 102 nodes"),
        ("network", "negative"),
        ("space", "A projection"),
    ],
)
def test_brief_panels_still_say_what_they_show(scene, words):
    seen = Seen(compared("wide"), scene)
    assert words in " ".join(seen.texts) and len(seen.all("legend", "class 0")) == 1


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_every_activation_draws(activation):
    made = train(dataset="xor", activation=activation, iterations=20, every=20)
    for scene in ("units", "network", "space"):
        seen = Seen(made, scene)
        assert seen.all("mesh" if scene == "space" else "unit map")
        assert all(
            not np.isinf(mark.points).any() for mark in seen.marks if hasattr(mark, "points")
        )


@pytest.mark.parametrize("name", ["moons", "surface", "one input", "many inputs, ten classes"])
def test_alt_text_gives_the_rows_and_japanese_leaves_no_english(name):
    for scene in scenes_of(run(name)):
        assert f"{len(run(name).y)} " in footage(run(name), scene).alt
        seen = Seen(run(name), scene, lang="ja")
        assert re.findall("[A-Za-z]{2,}", " ".join([*seen.texts, seen.footage.alt])) == []


@pytest.mark.parametrize("scene", PLANES)
def test_frames_in_any_order_are_the_same(scene):
    clip = animate.render(run("three"), scene)
    for position in (3, 0, 2):
        fresh = animate.render(run("three"), scene)
        assert np.array_equal(clip.frame(position), fresh.frame(position))
    assert not np.array_equal(clip.frame(1)[70:], clip.frame(-1)[70:])  # more than the counter


@pytest.mark.parametrize("scene", PLANES)
def test_regions_stay_vectors_in_pdf(scene):
    pdfium = optional("pypdfium2")
    pages = pdfium.PdfDocument(animate.render(run("three"), scene).save("clip.pdf"))
    kinds = {each.type for page in pages for each in page.get_objects()}
    assert pdfium.raw.FPDF_PAGEOBJ_PATH in kinds and pdfium.raw.FPDF_PAGEOBJ_IMAGE not in kinds


@pytest.mark.parametrize(
    ("made", "scene", "words"),
    [
        (lambda: run("linear"), "units", "--hidden"),
        (lambda: run("linear"), "buildup", "--hidden"),
        (lambda: run("linear"), "centres", "--hidden"),
        (lambda: run("no points"), "space", "has none"),
        (lambda: run("many inputs"), "centres", "Use space"),
        (lambda: sampled(run("moons")), "network", "weights"),
        (lambda: sampled(run("moons")), "centres", "weights"),
        (lambda: sampled(run("moons"), units=False), "units", "units=f"),
    ],
)
def test_a_scene_says_why_it_cannot(made, scene, words):
    with pytest.raises(animate.AnimateError, match=words):
        animate.render(made(), scene)


def test_a_log_axis_cannot_reach_zero():
    with pytest.raises(animate.AnimateError, match="above 0"):
        animate.render(run("logged"), "fit", xlim=(0, 10))


def test_the_data_of_a_surface_takes_a_colour_at_its_rim():
    dots = Seen(run("surface"), "fit", color={"data": "#123456"}).all("point")
    assert {each.stroke for each in dots} == {"#123456"}
