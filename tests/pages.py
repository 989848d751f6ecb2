"""Reels whose every mark is known, for the tests of SVG and of the player."""

from dataclasses import replace
from pathlib import Path
from typing import get_args

import numpy as np

from animate.formats import html
from animate.formats.reel import Reel
from animate.marks.box import Box
from animate.marks.kinds import Dots, Shape, Text, Unit, Weight, points, rectangle, rule
from animate.marks.markers import Marker
from animate.style.look import Look

INPUT, FIRST, SECOND = Unit(0, 0), Unit(1, 0), Unit(1, 1)


def reel(moving, frames=1, look=None, **others):
    look = look or Look()
    ground = rectangle(Box(-2, -2, 802, 700), "white").meaning("background")
    facts = {"durations": [0.1] * frames, "loop": True, "title": "A title", "alt": "It shows."}
    return Reel(
        look,
        still=[] if look.transparent else [ground],
        moving=moving,
        caption=lambda frame: f"caption {frame}",
        command="python -m animate",
        **facts | others,
    )


def page(reel, name="a.html"):
    html.write(reel, Path(name))
    return Path(name).resolve().as_uri()


def sampler(frame):
    """One of every kind of mark, all of which move."""
    x, shift = np.linspace(20, 380, 90), 9 * frame
    ring = np.array([(0, 0), (90, 0), (90, 90), (0, 90), (0, 0)])
    region = np.concatenate([ring, ring[::-1] / 3 + 30]) + np.array([420 + shift, 20])
    waves = points(x, 70 + np.array([[30], [60]]) * np.sin(x / 25 + frame))
    marks = [
        Shape(waves, "#1c63d5", 4, clip=Box(40, 30, 360, 110)),
        Shape(points([20, 380], [150, 140 + shift]), "black", 4, dash=(12, 12)),
        Shape(region, fill="#d9620b", alpha=0.5, codes=np.array([1, 2, 2, 2, 79] * 2)),
        Shape(region, "black", 3, codes=np.array([1, 2, 2, 2, 79] * 2)),
        Shape(points([600, 700, 700], [20, 20, 110 + shift]), "#0a8f72", 5, "gold"),
        rule([0, 800], 300, "#888888", 6),
        Dots(points(720 + np.arange(40), 200 + shift), 14, "red", alpha=0.05),
        Dots(points(680, 200 + shift), 14, "none", "black", 4),
        Text(f"Loss {frame},234 x̂ < & 損失", 20 + shift, 300, 30, "black", True, halo="white"),
        Text("損失が下がる To", 780, 350 + shift, 30, "#1c63d5", True, align=1),
        Text("fading", 400 + shift, 400, 30, "black", align=0.5, alpha=0.5),
        Text("גובה 12 (cm)", 20 + shift, 350, 30, "black"),
    ]
    for at, marker in enumerate(get_args(Marker)):
        marks.append(Dots(points(40 + 60 * at, 220 + shift), 16, "#b8489b", marker=marker))
    return marks[frame % 2 :]


def network(frame):
    """Two units, each with a tile, a curve and an edge, which are told apart by their colours."""
    curves = points([200, 360], np.array([[60 + frame], [160 + frame]]))
    return [
        rectangle(Box(20, 20, 120, 100), "#000001").meaning("tile", FIRST),
        rectangle(Box(20, 120, 120, 200), "#000002").meaning("tile", SECOND),
        Shape(curves, "#000003", key=[FIRST, SECOND]),
        Shape(points([200, 360], 260), "#000004", key=Weight(INPUT, FIRST)),
        Shape(points([200, 360], 320), "#000005", key=Weight(INPUT, SECOND)),
        Dots(points(60, 290), 15, "#000006", key=INPUT),
        Dots(points([60, 90], 400), 5, "#000007", key=[0, 1]),
    ]


def both_layouts(moving, frames, **others):
    """The narrow layout says so."""
    wide = reel(moving, frames, **others)
    said = [*wide.still, Text("narrow", 20, 600, 12, "black")]
    narrow = replace(wide, look=replace(wide.look, size="phone"), still=said)
    return replace(wide, narrow=lambda: narrow)


def mismatch(picture, pixels, rows=450):
    """The pixels that are far from all within one pixel of them in the other picture."""

    def strays(a, b):
        padded = np.pad(b, ((1, 1), (1, 1), (0, 0)), "edge")
        near = np.array([padded[y : y + rows, x : x + 800] for y in range(3) for x in range(3)])
        return ((a < near.min(axis=0) - 48) | (a > near.max(axis=0) + 48)).any(axis=2).sum()

    a, b = (np.asarray(each)[:rows, :800, :3].astype(np.int16) for each in (picture, pixels))
    return strays(a, b) + strays(b, a)
