"""--at, --note and --transparent, as a job carries them out."""

from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from helpers import QUICK, decode
from PIL import Image

import animate


def test_a_still_shows_that_very_iteration_in_each_format_that_was_asked_for(cli):
    told = cli(
        *QUICK, "--at", "17,40", "--scene", "fit,buildup", "--format", "svg,pdf", "--out", "."
    )
    stills = {name for name in told["files"] if "-" in name}
    assert stills == {f"fit-{at}.{end}" for at in (17, 40) for end in ("png", "svg", "pdf")}
    loss = f"{animate.train(iterations=17).final_loss:#.4g}"
    assert f">{loss}<" in Path("fit-17.svg").read_text("utf-8")
    assert len(pypdfium2.PdfDocument("fit-17.pdf")) == 1
    again = animate.render(animate.load("run.npz")).at(17)[0]
    assert np.array_equal(Image.open("fit-17.png").convert("RGB"), again)


def test_a_saved_run_that_lacks_the_iteration_names_the_nearest(short, refused, cli):
    short.save("a.npz")
    for words in (("--at", 17), ("--note", "17: here")):
        assert "nearest that it holds is 20" in refused("a.npz", *words)
    assert "gallery/a/fit-20.png" in cli("a.npz", "--at", 20, "--scene", "fit")["files"]


def test_the_iteration_of_a_note_is_recorded_and_gets_no_still(cli):
    told = cli(*QUICK, "--note", "17: the tail bends", "--scene", "fit", "--out", ".")
    assert told["files"] == ["fit.gif", "fit.png", "run.npz"] and told["snapshots"] == 5
    assert 17 in animate.load("run.npz").shown and decode("fit.gif")[1][2] > 1


@pytest.mark.parametrize("name", ["gif", "mp4", "html", "pptx"])
def test_transparency_is_refused_where_it_would_not_be_clean(refused, name):
    assert "no clean transparency" in refused("--transparent", "--format", f"svg,{name}")


@pytest.mark.parametrize("name", ["png", "webp", "apng"])
def test_transparent_pictures_and_their_stills(short, name):
    options = {"scene": "fit", "size": "200x120", "at": 20}
    *pictures, _ = animate.publish(short, format=name, transparent=True, **options).files
    assert all(Image.open(each).convert("RGBA").getpixel((0, 0))[3] == 0 for each in pictures)
