"""What the page shows and weighs, alone and in a notebook, in Chromium."""

import io
from pathlib import Path

import pytest
from helpers import AWKWARD, optional
from pages import both_layouts, mismatch, network, page, reel, sampler
from PIL import Image

import animate
from animate.marks.kinds import Text

CALM = {"reduced_motion": "reduce"}


def shot(opened):
    return Image.open(io.BytesIO(opened.screenshot()))


def test_frames_in_any_order_are_those_of_the_gif(visit):
    made = reel(sampler, 4)
    opened = visit(page(made), **CALM)
    for frame in (1, 0, 3, 2):
        opened.fill("#slider", str(frame))
        assert mismatch(shot(opened), made.pixels(frame)) < 60


def test_a_real_scene_is_that_of_the_gif(visit, short):
    clip = animate.render(short, "units", lang="ja", theme="dark")
    opened = visit(clip.save("a.html").resolve().as_uri(), **CALM)
    assert mismatch(shot(opened), clip.frame(-1)) < 150 < mismatch(shot(opened), clip.frame(-2))
    assert opened.get_by_role("button", name="再生").count() == 1


def test_it_is_laid_out_for_the_width_that_it_gets(visit):
    opened = visit(page(both_layouts(network, 3)), 1920, 1080, **CALM)
    for width, height, narrow in [(1920, 1080, 0), (390, 800, 1), (844, 400, 0), (320, 800, 1)]:
        opened.set_viewport_size({"width": width, "height": height})
        opened.screenshot()  # by which time the new size has been seen
        opened.clock.run_for(50)
        picture = opened.locator("#picture").bounding_box()
        assert opened.get_by_text("narrow").count() == narrow
        assert picture["width"] == width or picture["height"] > 0.84 * height
        root = opened.locator("html")
        assert root.evaluate("e => [e.scrollWidth, e.scrollHeight]") == [width, height]


@pytest.mark.parametrize("width", [800, 390])
def test_without_scripts_it_is_the_poster(visit, width):
    made = both_layouts(sampler, 3)
    opened = visit(page(made), width, players=0, java_script_enabled=False)
    assert opened.locator("button").count() == 0 and opened.get_by_role("img").count() == 1
    assert opened.get_by_text("narrow").is_visible() == (width == 390)
    if width == 800:
        assert mismatch(shot(opened), made.pixels(2)) < 60


@pytest.mark.parametrize("scripts", [True, False])
def test_text_stays_text(visit, scripts):
    said = AWKWARD + '"></title></script></svg><img src=x>'
    made = reel(lambda _: [Text(said, 9, 9, 16, "black", run=said)], title=said, alt=said)
    opened = visit(page(made), players=int(scripts), java_script_enabled=scripts)
    assert opened.title() == opened.locator("text").text_content() == said
    assert opened.get_by_role("img").get_attribute("aria-label") == said
    assert opened.locator("b, img").count() == 0


def test_players_in_a_notebook_have_a_height_and_lives_of_their_own(visit):
    nbformat, nbclient = optional("nbformat"), optional("nbclient")
    cells = [
        "import animate\nrun = animate.train(iterations=30, every=10)\nanimate.render(run)",
        "animate.render(run, 'units', lang='ja')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.NotebookClient(notebook).execute()
    outputs = [cell.outputs[-1].data["text/html"] for cell in notebook.cells]
    Path("a.html").write_text("<!doctype html><meta charset=utf-8>" + "".join(outputs), "utf-8")
    # Colab's frame starts with no height, and grows to that of its content.
    opened = visit(Path("a.html").resolve().as_uri(), 900, 1, players=2, **CALM)
    players = opened.locator(".animate-player").all()
    assert [each.locator("#picture").bounding_box()["height"] for each in players] == [450, 450]
    players[1].press("Home")
    assert [each.locator("#slider").input_value() for each in players] == ["3", "0"]


def test_the_pages_are_light():
    run = animate.train(every=100)
    pages = [animate.render(run, each).save(f"{each}.html") for each in ("fit", "loss", "units")]
    assert sum(each.stat().st_size for each in pages) <= 550_000
    long = animate.render(animate.train(every=2), "fit")
    assert len(long) == 1501 and long.save("long.html").stat().st_size < 3_000_000
