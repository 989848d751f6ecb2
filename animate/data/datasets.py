"""The built-in sets of points in a plane, each point with a class."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from animate.arrays import Floats, Ints
from animate.model.data import Data, Variable


class Dataset(NamedTuple):
    place: Callable[[Ints, np.random.RandomState], Floats]  # a point (N, 2) for each class given
    classes: int
    samples: int
    noise: float  # the standard deviation that is added to both inputs


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _moons(classes: Ints, random: np.random.RandomState) -> Floats:
    arc = _polar(1, random.uniform(0, np.pi, len(classes)))
    return np.where(classes[:, None] == 0, arc, np.array([1, 0.5]) - arc)


def _circles(classes: Ints, random: np.random.RandomState) -> Floats:
    return _polar(np.where(classes == 0, 1, 0.5), random.uniform(0, 2 * np.pi, len(classes)))


def _xor(classes: Ints, random: np.random.RandomState) -> Floats:
    """Class 1 is where exactly one input is positive.

    The four squares stand well apart, so that a band between two lines can hold one class.
    """
    first = np.where(np.arange(len(classes)) % 4 < 2, 1, -1)
    second = np.where(classes == 1, -first, first)
    return np.column_stack([first, second]) * random.uniform(0.45, 1, (len(classes), 2))


def _spiral(classes: Ints, random: np.random.RandomState) -> Floats:
    # The outer turns are longer, so they get more of the points.
    radius = np.sqrt(random.uniform(0.1**2, 1, len(classes)))
    return _polar(radius, 2.5 * np.pi * radius + np.pi * classes)


def _blobs(classes: Ints, random: np.random.RandomState) -> Floats:
    return _polar(1, np.pi / 2 + 2 * np.pi * classes / 3)


DATASETS = {
    "moons": Dataset(_moons, classes=2, samples=200, noise=0.12),
    "circles": Dataset(_circles, classes=2, samples=200, noise=0.08),
    "xor": Dataset(_xor, classes=2, samples=200, noise=0.05),
    "spiral": Dataset(_spiral, classes=2, samples=300, noise=0.04),
    "blobs": Dataset(_blobs, classes=3, samples=150, noise=0.35),
}


def draw(
    name: str, samples: int | None, noise: float | None, random: np.random.RandomState
) -> Data:
    """The classes take turns, so each has as many points as the others."""
    dataset = DATASETS[name]
    classes = np.arange(samples or dataset.samples) % dataset.classes
    x = dataset.place(classes, random)
    x += random.normal(0, dataset.noise if noise is None else noise, x.shape)
    inputs = (Variable("x1"), Variable("x2"))
    labels = tuple(range(classes.max() + 1))
    return Data(x, classes.astype(np.float64), inputs, Variable("y"), labels)
