"""Small runs with classes or several inputs, and ways to read their pictures."""

import functools
from dataclasses import replace

import numpy as np
from matplotlib.path import Path

import animate
from animate.model.data import Variable
from animate.model.samples import Sample, Samples

LONG = [
    "Iris setosa, collected on the Gaspé Peninsula",
    "Iris versicolor, collected on the Gaspé Peninsula",
    "Iris virginica, from another colony altogether",
]


def clusters(classes, inputs, rows=120):
    """Around a ring for two inputs, along a line for one, and anywhere for more."""
    random, y = np.random.RandomState(0), np.arange(rows) % classes
    middles = 2 * random.normal(size=(classes, inputs))
    if inputs == 1:
        middles = 2.0 * np.arange(classes)[:, None]
    if inputs == 2:
        angles = 2 * np.pi * np.arange(classes) / classes + 0.4
        middles = np.column_stack([np.cos(angles), np.sin(angles)]) * (1 + classes / 4)
    return middles[y] + 0.7 * random.normal(size=(rows, inputs)) + 20, y


def train(*data, **options):
    return animate.train(*data, **{"iterations": 300, "every": 100, "hidden": 5, **options})


def _named():
    x, y = clusters(3, 2)
    made = train(x * 1e5, np.array(LONG)[y], holdout=0.2)
    inputs = (
        Variable("Length of the petal, from its base to its tip (mm)"),
        Variable("Width of the sepal at its widest point (mm)"),
    )
    output = Variable("The species, as a botanist named it")
    return replace(made, data=replace(made.data, inputs=inputs, output=output))


def _many_numbers():
    x, _ = clusters(2, 4)
    return train(x, 100 * x[:, 0] - 30 * x[:, 1] ** 2 / 20)


_RUNS = {
    "moons": lambda: train(dataset="moons", holdout=0.25),
    "tanh": lambda: train(dataset="xor", activation="tanh"),
    "relu": lambda: train(dataset="circles", activation="relu"),
    "sine": lambda: train(dataset="circles", activation="sine"),
    "deep": lambda: train(dataset="circles", hidden="5,4,3"),
    "linear": lambda: train(dataset="moons", hidden=0),
    "wide": lambda: train(dataset="moons", hidden=100, iterations=100, every=50),
    "three": lambda: train(dataset="blobs"),
    "ten": lambda: train(*clusters(10, 2, 200), hidden=20),
    "named": _named,
    "surface": lambda: train(function="x1 + 3*sin(x2)", samples=80),
    "one input": lambda: train(*clusters(2, 1), task="classify"),
    "one input, four classes": lambda: train(*clusters(4, 1), task="classify"),
    "many inputs": lambda: train(*clusters(2, 5)),
    "many inputs, three classes": lambda: train(*clusters(3, 5)),
    "many inputs, ten classes": lambda: train(*clusters(10, 30), hidden=20),
    "many inputs, a number": _many_numbers,
}
NAMES = list(_RUNS)


@functools.cache
def run(name):
    return _RUNS[name]()


def sampled(made, units=True):
    """As a recording of a model that could not be read would hold it."""
    x, history = made.probes.all(made.data), made.history
    samples = [Sample.of(history.network(step), history.scaling, x) for step in made.shown]
    if not units:
        samples = [Sample(each.outputs) for each in samples]
    about = replace(made.about, model="Net", hidden=None, activation=None, arguments=None)
    return replace(made, history=None, samples=Samples.stack(samples), about=about)


def forward(made, x, step):
    """Each layer's sums and outputs, from the documented layers."""
    functions = {
        "sigmoid": lambda z: (1 + np.tanh(z / 2)) / 2,
        "tanh": np.tanh,
        "relu": lambda z: np.maximum(z, 0),
        "sine": np.sin,
    }
    layers, sums, outputs = made.layers(step), [], [x]
    for at, (weights, biases) in enumerate(layers, 1):
        sums.append(outputs[-1] @ weights + biases)
        last = at == len(layers)
        outputs.append(sums[-1] if last else functions[made.about.activation](sums[-1]))
    return sums, outputs


def all_rows(made):
    if made.holdout_y is None:
        return made.data.x, made.y
    return np.r_[made.data.x, made.data.holdout_x], np.r_[made.y, made.holdout_y]


def pieces(mark):
    """The separate outlines of a Shape, each with its key."""
    if mark.codes is not None:
        parts = np.split(mark.points, np.flatnonzero(mark.codes == Path.MOVETO)[1:])
    else:
        parts = np.split(mark.points, np.flatnonzero(np.isnan(mark.points[:, 0])))
        parts = [part[~np.isnan(part[:, 0])] for part in parts]
        parts = [part for part in parts if len(part)]
    keys = mark.key if isinstance(mark.key, list) else [mark.key] * len(parts)
    return list(zip(keys, parts, strict=True))


def topmost(marks, places, key=None):
    """For each place, the last of the filled marks that covers it, or None."""
    found = [None] * len(places)
    for mark in marks:
        outlines = [part for own, part in pieces(mark) if key in (None, own)]
        covers = sum(Path(part).contains_points(places).astype(int) for part in outlines)
        for at in np.flatnonzero(np.asarray(covers) % 2):
            found[at] = mark
    return found


def inside(box, count=400):
    shares = np.random.RandomState(1).uniform(0.02, 0.98, (count, 2))
    return (box.left, box.top) + shares * (box.width, box.height)


def dots(marks, y, box=None):
    """The places of the rows whose classes are y, in their order."""
    places = np.full((len(y), 2), np.nan)
    for mark in marks:
        if box is None or box.left - 1 <= mark.points[0, 0] <= box.right + 1:
            places[y == mark.key] = mark.points
    return places
