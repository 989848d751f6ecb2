import io
import shutil
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
from helpers import AWKWARD
from pages import mismatch, page, reel, sampler
from PIL import Image

import animate
from animate.formats import svg
from animate.marks.kinds import Shape, Text, points
from animate.style.fonts import font_files
from animate.style.look import Look

SVG = "{http://www.w3.org/2000/svg}"


def written(reel):
    svg.write(reel, Path("a.svg"))
    return ElementTree.parse("a.svg").getroot()


def shot(visit, **settings):
    opened = visit(Path("a.svg").resolve().as_uri(), players=0)
    return np.asarray(Image.open(io.BytesIO(opened.screenshot(**settings))))


def test_a_browser_shows_what_the_last_frame_s_pixels_do(visit):
    written(made := reel(sampler, 3))
    picture = shot(visit)
    assert mismatch(picture, made.pixels(2)) < 60
    assert mismatch(picture, made.pixels(0)) > 3000


def test_text_is_text_whatever_it_holds(short):
    title = AWKWARD + ' "]]> </text>'
    root = ElementTree.parse(animate.render(short, title=title).save("a.svg")).getroot()
    texts = ["".join(each.itertext()) for each in root.iter(f"{SVG}text")]
    assert title in texts and "60" in texts and root.findtext(f"{SVG}title") == title
    assert not list(root.iter(f"{SVG}image"))


def test_a_transparent_picture_has_no_ground(visit):
    written(reel(sampler, look=Look(transparent=True)))
    alpha = shot(visit, omit_background=True)[..., 3]
    assert (alpha[440, 10], alpha[220, 40]) == (0, 255)


def test_a_user_s_font_is_named_by_its_family_and_never_by_its_file():
    own = str(shutil.copy(font_files("serif", False)[0].path, "merger_plan.ttf"))
    made = reel(lambda _: [Text("Loss", 9, 9, 16, "black", font=own)], look=Look(font=own))
    assert written(made).get("font-family").startswith("'DejaVu Serif'")
    page(made)
    assert all("merger_plan" not in Path(name).read_text("utf-8") for name in ("a.svg", "a.html"))


def test_a_gap_lifts_the_pen_and_infinity_is_left_out():
    line = points([0, 1.5, 2, 3, 4, 5, 6], [1, 0.5, np.nan, np.inf, 2, 2, 2.25])
    empty = [Shape(np.empty((0, 2)), "black"), Shape(np.full((2, 2), np.nan), "black")]
    paths = written(reel(lambda _: [*empty, Shape(line, "black")])).findall(f"{SVG}path")
    assert [each.get("d") for each in paths[1:]] == ["M0 1l1.5-.5M4 2l1 0 1 .25"]


def test_a_bold_line_from_right_to_left_is_thickened_in_one_piece():
    root = written(reel(lambda _: [Text("גובה 12", 20, 50, 30, "black", True)]))
    (piece,) = root.iter(f"{SVG}tspan")
    assert "גובה 12" in piece.text and float(piece.get("stroke-width")) > 0
