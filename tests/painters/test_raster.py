from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from reels import square

import animate
from animate.marks.box import Box
from animate.marks.kinds import Dots, Shape, Text
from animate.painters.paint import Painter
from animate.painters.raster import Raster, grain

WIDTH, HEIGHT = 640, 400
STILL = [square(-9, -9, "#f0f4f8", side=3000), square(30, 30, "#808080")]


def plain(marks, scale):
    renderer = RendererAgg(WIDTH, HEIGHT, 72)
    Painter(renderer, scale, HEIGHT, grain(scale)).paint([*STILL, *marks])
    return np.array(renderer.buffer_rgba())


def any_mark(random, scale):
    colour = f"#{random.integers(1 << 24):06x}"
    x, y = random.uniform(-0.1, 1.1, 2) * (WIDTH, HEIGHT) / scale
    points = random.normal((x, y), random.choice([2, 15, 90]), (random.integers(0, 7), 2))
    points[random.random(len(points)) < 0.1] = random.choice([np.nan, np.inf])
    width, alpha = random.choice([0.3, 1, 9]), random.choice([0.4, 1])
    match random.integers(4):
        case 0:
            halo = random.choice([None, "#ffffff"])
            return Text("Ågj 1.5", x, y, 18, colour, align=0.5, alpha=alpha, halo=halo)
        case 1:
            marker = random.choice(["circle", "star", "bar"])
            return Dots(points, 6, colour, "#000000", width, alpha, marker)
        case 2:
            return Shape(points, fill=colour, alpha=alpha, crisp=bool(random.integers(2)))
    clip = Box(x - 20, y - 20, x + 20, y + 20) if random.integers(2) else None
    dash = (4, 3) if random.integers(2) else None
    return Shape(points, colour, width, None, alpha, dash, clip, bool(random.integers(2)))


@pytest.mark.parametrize(("seed", "scale"), [(0, 1), (1, 0.3), (2, 2.4), (3, 1.13)])
def test_the_pixels_are_a_plain_paintings_whatever_changes(seed, scale):
    random = np.random.default_rng(seed)
    raster = Raster(WIDTH, HEIGHT, scale, STILL)
    marks, before = [any_mark(random, scale) for _ in range(15)], plain([], scale)
    for _ in range(150):
        marks, at = list(marks), random.integers(len(marks))
        match random.integers(6):
            case 0:
                marks.insert(at, any_mark(random, scale))
            case 1 if len(marks) > 5:
                del marks[at]
            case 2:
                marks.insert(random.integers(len(marks)), marks.pop(at))
            case 3:
                marks = [replace(mark) for mark in marks]
            case 4:
                marks[at], marks[-1] = any_mark(random, scale), any_mark(random, scale)
        places, exact = raster.show(marks), plain(marks, scale)
        assert np.array_equal(raster.rgba, exact)
        assert np.array_equal(np.sort(places), np.flatnonzero((exact != before).any(axis=2)))
        before = exact


def test_a_mark_that_stays_clear_of_what_moves_is_painted_once(monkeypatch):
    raster, painted = Raster(WIDTH, HEIGHT, 1, STILL), []
    monkeypatch.setattr(Painter, "paint", lambda _, marks: painted.extend(marks))
    for x in range(5):
        raster.show([square(x, 0, "#ff0000"), square(500, 300, "#0000ff")])
    assert [mark.fill for mark in painted] == ["#ff0000", "#0000ff", *["#ff0000"] * 4]


def test_threads_that_share_a_clip_get_the_right_pixels(short):
    alone, shared = (animate.render(short, "units", size="400x240") for _ in range(2))
    frames = [alone.frame(at) for at in range(len(alone))]
    order = np.random.default_rng(0).integers(len(alone), size=80).tolist()
    with ThreadPoolExecutor(6) as pool:
        drawn = list(pool.map(shared.frame, order))
    assert all(np.array_equal(frame, frames[at]) for frame, at in zip(drawn, order))
