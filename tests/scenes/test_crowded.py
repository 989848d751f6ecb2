"""Names that would take all the room leave the picture its share."""

import numpy as np
import pytest
from seen import Seen, check_text

import animate
from animate.marks.kinds import Unit

X = np.random.RandomState(0).normal(size=(60, 2))
LONG = (" measured at the northern station over many seasons" * 4)[:199]


@pytest.fixture(scope="module")
def ten_classes():
    names = [f"Iris versicolor from the northern slope, plot {at % 10}" for at in range(60)]
    return animate.train(X, names, hidden=3, iterations=20)


@pytest.fixture(scope="module")
def long_columns():
    table = {f"A{LONG}": X[:, 0], f"B{LONG}": X[:, 1], f"C{LONG}": X[:, 0] * X[:, 1]}
    return animate.train(table, x="1,2", y="3", hidden=3, iterations=20)


@pytest.mark.parametrize("size", ["blog", "portrait", "phone"])
@pytest.mark.parametrize("scene", ["overview", "neuron"])
def test_ten_long_names_of_classes(ten_classes, scene, size):
    seen = Seen(ten_classes, scene, size=size)
    check_text(seen.canvas, len(seen.footage) - 1)
    assert min(plot.area.height for plot in seen.plots.values()) > 20


@pytest.mark.parametrize("size", ["blog", "phone"])
@pytest.mark.parametrize("scene", ["fit", "units", "buildup", "network", "space", "story"])
def test_columns_with_names_of_200_letters(long_columns, scene, size):
    seen = Seen(long_columns, scene, size=size)
    check_text(seen.canvas, len(seen.footage) - 1, smallest=12)


def test_a_long_name_does_not_crowd_out_an_input(long_columns):
    nodes = {mark.key for mark in Seen(long_columns, "network").all("node")}
    assert {Unit(0, 0), Unit(0, 1)} <= nodes
