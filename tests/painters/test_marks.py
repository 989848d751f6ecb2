from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from animate.marks.box import Box
from animate.marks.kinds import Dots, Text, points, rectangle
from animate.marks.markers import Marker
from animate.painters.colours import hex_colour
from animate.painters.raster import Raster


def ink(mark, ground="white"):
    still = [rectangle(Box(0, 0, 100, 100), ground)]
    return 1 - Raster(100, 100, 1, still).frame([mark])[..., 0] / 255


def test_ten_markers_differ_and_weigh_the_same():
    painted = [ink(Dots(points(50, 50), 20, "black", marker=each)) for each in get_args(Marker)]
    assert len({each.tobytes() for each in painted}) == 10
    assert [each.sum() for each in painted] == pytest.approx([np.pi * 400] * 10, rel=0.07)


def test_a_triangle_points_up():
    rows = ink(Dots(points(50, 50), 20, "black", marker="triangle")).sum(axis=1)
    assert rows[30] < rows[60]


def test_text_fades_and_its_halo_clears_the_ground():
    text = Text("Il", 20, 50, 60, "black")
    assert ink(replace(text, alpha=0.5)).max() == pytest.approx(0.5, abs=0.01)
    assert ink(text, "grey").min() > 0.4 and ink(replace(text, halo="white"), "grey").min() == 0


def test_colours_as_pages_spell_them():
    assert [hex_colour(each) for each in ("#1C63D5", "gold")] == ["#1c63d5", "#ffd700"]
