"""The shapes of dots. All have about one area, so that no class looks heavier than another."""

import functools
from typing import Literal

import numpy as np

from animate.arrays import Floats

Marker = Literal[
    "circle", "square", "triangle", "diamond", "wedge", "plus", "cross", "star", "pentagon", "bar"
]

_AREA = 0.94 * np.pi  # corners make a shape look larger than a circle of its area
_ARM = 0.36  # half the thickness of an arm of a plus, whose length is 1


@functools.cache
def corners(marker: Marker) -> Floats:
    """The polygon that stands for a circle of radius 1, with y down."""
    polygon = _polygon(marker)
    x, y = polygon.T
    area = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
    return polygon * np.sqrt(_AREA / area)


def reach(marker: Marker) -> float:
    """How far a dot of radius 1 goes from its middle."""
    return 1 if marker == "circle" else float(np.hypot(*corners(marker).T).max())


def _polygon(marker: Marker) -> Floats:
    match marker:
        case "circle":
            return _ring([1] * 24)
        case "square":
            return _turned(_ring([1] * 4), 45)
        case "triangle":
            return _ring([1] * 3)
        case "diamond":
            return _ring([1.25, 1] * 2)
        case "wedge":
            return _turned(_ring([1] * 3), 180)
        case "plus":
            arm = np.array([(-_ARM, -1), (_ARM, -1), (_ARM, -_ARM)])
            return np.concatenate([_turned(arm, degrees) for degrees in (0, 90, 180, 270)])
        case "cross":
            return _turned(_polygon("plus"), 45)
        case "star":
            return _ring([1, 0.48] * 5)
        case "pentagon":
            return _ring([1] * 5)
        case "bar":
            return _polygon("square") * (2.6, 1)


def _ring(radii: list[float]) -> Floats:
    """Corners at equal angles, clockwise from the top."""
    angles = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    return np.column_stack([radii * np.sin(angles), radii * -np.cos(angles)])


def _turned(polygon: Floats, degrees: float) -> Floats:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return polygon @ np.array([[cos, sin], [-sin, cos]])
