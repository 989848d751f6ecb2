"""Small runs with classes or several inputs."""

import functools
from dataclasses import replace

import numpy as np

import animate
from animate.model.data import Variable
from animate.model.samples import Sample, Samples

MOMENTS = (100, 300)  # in the middle of training, and at its end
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


def _rare():
    """Its middle class has two rows among the others', and is predicted nowhere."""
    x, y = clusters(2, 2)
    labels = np.where(y, 101, 99)
    labels[[4, 9]] = 100
    made = train(x, labels)
    parameters = made.history.parameters.copy()
    parameters[:, -2] -= 30  # its output's bias
    return replace(made, history=replace(made.history, parameters=parameters))


def _logged():
    x, y = clusters(2, 2)
    return train(10 ** (x - 20), np.where(y, 1, -1), xscale="log")


def _dated():
    x, y = clusters(2, 2)
    made = train(x * (300, 1) + (12_000, 0), y == 1)
    inputs = Variable("day", dates=True), Variable("dose")
    return replace(made, data=replace(made.data, inputs=inputs))


def _no_points():
    """As when a network is trained on an equation."""
    made = train(function="x1*x2", samples=60)
    data = replace(made.data, x=made.data.x[:0], y=made.data.y[:0])
    return replace(made, data=data, probes=replace(made.probes, marked=made.marked[:0]))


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
    "rare": _rare,
    "logged": _logged,
    "dated": _dated,
    "truth table": lambda: train(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), [0, 1, 1, 0]),
    "crowd": lambda: train(dataset="moons", samples=2500, iterations=40, every=20),
    "surface": lambda: train(function="x1 + 3*sin(x2)", samples=80),
    "held-out surface": lambda: train(function="1e7*x1*x2", samples=60, holdout=0.3),
    "no points": _no_points,
    "one input": lambda: train(*clusters(2, 1), task="classify"),
    "one input, four classes": lambda: train(*clusters(4, 1), task="classify"),
    "many inputs": lambda: train(*clusters(2, 5)),
    "many inputs, three classes": lambda: train(*clusters(3, 5)),
    "many inputs, ten classes": lambda: train(*clusters(10, 64), hidden=20),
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
