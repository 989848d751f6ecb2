"""Runs of every kind that the explainers must serve."""

import functools

import numpy as np
import pytest

import animate

LONG = "Mean concentration of dissolved oxygen in the lower basin (mg per litre)"


def _points(rows, inputs):
    return np.random.default_rng(1).normal(size=(rows, inputs))


def _table(tmp, header, rows):
    path = tmp / "table.csv"
    path.write_text("\n".join(",".join(map(str, row)) for row in [header, *rows]), "utf-8")
    return path


def _recorded(ending=None, classes=0):
    """A user's own dense model, on inputs that nobody has scaled."""
    from helpers import optional

    torch = optional("torch")
    nn = torch.nn
    torch.manual_seed(0)
    x = torch.linspace(-3, 8, 30)[:, None]
    y, criterion = torch.sin(x), nn.MSELoss()
    if classes:
        x = torch.tensor(_points(30, 3) * (1, 50, 900) + (0, 200, 4000), dtype=torch.float32)
        y, criterion = torch.arange(30) % classes, nn.CrossEntropyLoss()
    layers = [nn.Linear(x.shape[1], 5), nn.SiLU(), nn.Linear(5, classes or 1)]
    model = nn.Sequential(*layers, *([getattr(nn, ending)()] if ending else []))
    optimizer, recorder = torch.optim.Adam(model.parameters(), 0.02), animate.Recorder(x, y, model)
    for _ in range(60):
        optimizer.zero_grad()
        loss = criterion(model(x), y)
        loss.backward()
        optimizer.step()
        recorder.step(loss)
    return recorder.run


def _train(*source, **options):
    return animate.train(*source, **{"iterations": 120, **options})


_X = np.linspace(0, 1, 40)
_DAYS = np.arange("2019-01-01", "2021-01-01", 20, dtype="datetime64[D]")
_NAMES = np.array(["a class with a very long name indeed", "b", "c"])
RUNS = {
    "classic": lambda tmp: _train(),
    "line": lambda tmp: _train(3 * _X + 5, 2 * _X**2, hidden=0),
    "one unit": lambda tmp: _train(hidden=1),
    "two units": lambda tmp: _train(hidden=2, activation="tanh", holdout=0.2),
    "wide": lambda tmp: _train(hidden=500, iterations=20),
    "deep": lambda tmp: _train(hidden="6,5", activation="relu"),
    "deeper": lambda tmp: _train(hidden="4,1,3", activation="gelu"),
    "deepest": lambda tmp: _train(hidden="5,5,5,5,5", activation="softplus"),
    "millions": lambda tmp: _train(4e6 + 3e6 * _X, 9e8 + 2e7 * np.sin(6 * _X)),
    "tiny": lambda tmp: _train(1e-7 * _X, 1e-9 * np.sin(6 * _X), activation="gaussian"),
    "dates": lambda tmp: _train(_DAYS, np.sin(np.arange(len(_DAYS)) / 6), activation="sine"),
    "log": lambda tmp: _train(10 ** (5 * _X - 2), np.tanh(6 * _X - 3), xscale="log"),
    "long names": lambda tmp: _train(
        _table(tmp, [LONG, f"{LONG} next day"], zip(20 + _X, np.sin(6 * _X)))
    ),
    "diverged": lambda tmp: _train(compare="learning-rate=0.002,0.5")["0.5"],
    "moons": lambda tmp: _train(dataset="moons", samples=60, hidden=6, holdout=0.2),
    "logistic": lambda tmp: _train(_X, np.where(_X > 0.4, "yes", "no"), hidden=0),
    "three classes": lambda tmp: _train(
        _points(60, 2), _NAMES[_points(60, 2).sum(axis=1).round().astype(int) % 3], hidden=4
    ),
    "softmax": lambda tmp: _train(_points(60, 2), _NAMES[np.arange(60) % 3], hidden=0),
    "ten classes": lambda tmp: _train(
        _points(80, 7), np.array(list("abcdefghij"))[np.arange(80) % 10], hidden="8,8"
    ),
    "surface": lambda tmp: _train(function="sin(x1)*x2", samples=60, activation="leaky-relu"),
    "many inputs": lambda tmp: _train(_points(50, 4), _points(50, 4) @ [1, 2, 0, -1.5], hidden=3),
    "recorded": lambda tmp: _recorded(),
    "recorded, bent output": lambda tmp: _recorded(ending="Tanh"),
    "recorded classes": lambda tmp: _recorded(classes=3),
}


@pytest.fixture(scope="session")
def runs(tmp_path_factory):
    return functools.cache(lambda name: RUNS[name](tmp_path_factory.mktemp("run")))


@pytest.fixture(params=RUNS)
def run(request, runs):
    return runs(request.param)


class Stages:
    """An explainer's frames as a reader sees them."""

    def __init__(self, run, scene, **options):
        from seen import footage

        self.clip = footage(run, scene, **options)
        self.made, self.canvas = self.clip.made, self.clip.canvas(self.clip.look.size)
        self.plot = next(iter(self.canvas.placed.plots.values()), None)
        self.names = [stage.name for stage in self.made.stages]
        self.ranges = self.clip.timeline.stages()

    def positions(self, name):
        return self.ranges[self.names.index(name)]

    def marks(self, position, role=None):
        """At a position, or at the end of the stage of a name."""
        position = self.positions(position)[-1] if isinstance(position, str) else position
        marks = [*self.canvas.still, *self.canvas.moving(position)]
        return [mark for mark in marks if role in (None, mark.role)]

    def caption(self, name):
        return self.clip.frames[self.positions(name)[-1]].caption

    def values(self, places):
        """The (x, y) for which places in the plot stand."""
        area, columns = self.plot.area, []
        shares = (
            (places[..., 0] - area.left) / area.width,
            (area.bottom - places[..., 1]) / area.height,
        )
        for axis, share in zip((self.plot.x, self.plot.y), shares):
            if axis.kind == "log":
                columns.append(axis.low * (axis.high / axis.low) ** share)
            else:
                columns.append(axis.low + (axis.high - axis.low) * share)
        return columns


@pytest.fixture
def stages():
    return Stages
