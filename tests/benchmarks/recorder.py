"""What recording adds to small training loops, and its memory for a million steps.

Words given on the command line choose the loops whose names hold them.
"""

import logging
import os
import statistics
import sys
import time
import tracemalloc
from pathlib import Path

os.environ.setdefault("KERAS_BACKEND", "torch")

import equinox
import jax
import keras
import lightning
import numpy as np
import optax
import torch
from flax import nnx
from sklearn.neural_network import MLPRegressor
from torch import nn

sys.path.insert(0, str(Path(__file__).parents[2]))
from animate import Recorder

X = np.linspace(0, 6, 40)[:, None]
Y = np.sin(X)
clock = time.thread_time
torch.set_num_threads(1)


def pytorch(model, x, y, loss_of, **options):
    optimizer = torch.optim.Adam(model.parameters(), 0.01)

    def update():
        optimizer.zero_grad()
        loss = loss_of(model(x), y)
        loss.backward()
        optimizer.step()
        return loss, None

    return update, lambda: Recorder(x, y, model, **options)


def curve(*middle, **options):
    x = torch.linspace(0, 6, 40)[:, None]
    model = nn.Sequential(nn.Linear(1, 20), *middle, nn.Sigmoid(), nn.Linear(20, 1))
    return pytorch(model, x, x.sin(), nn.MSELoss(), **options)


def boundary(*middle):
    x = torch.randn(200, 2)
    model = nn.Sequential(nn.Linear(2, 16), *middle, nn.Tanh(), nn.Linear(16, 2))
    return pytorch(model, x, (x.prod(1) > 0).long(), nn.CrossEntropyLoss())


def scikit_learn():
    model = MLPRegressor(hidden_layer_sizes=(20,))
    return lambda: (model.partial_fit(X, Y[:, 0]).loss_, None), lambda: Recorder(X, Y, model)


def jitted():
    model = equinox.nn.MLP(1, 1, 20, 1, jax.nn.tanh, key=jax.random.key(0))
    optimizer = optax.adam(0.01)
    state = optimizer.init(equinox.filter(model, equinox.is_array))

    @equinox.filter_jit
    def descend(model, state):
        measure = equinox.filter_value_and_grad(lambda each: ((jax.vmap(each)(X) - Y) ** 2).mean())
        loss, slopes = measure(model)
        changes, state = optimizer.update(slopes, state)
        return equinox.apply_updates(model, changes), state, loss

    def update():
        nonlocal model, state
        model, state, loss = descend(model, state)
        return loss, model

    update()  # compiling is left out of the loop's time
    return update, lambda: Recorder(X, Y, model)


def flax_nnx():
    rngs = nnx.Rngs(0)
    model = nnx.Sequential(nnx.Linear(1, 20, rngs=rngs), nnx.tanh, nnx.Linear(20, 1, rngs=rngs))
    optimizer = nnx.Optimizer(model, optax.adam(0.01), wrt=nnx.Param)

    @nnx.jit
    def descend(model, optimizer):
        loss, slopes = nnx.value_and_grad(lambda each: ((each(X) - Y) ** 2).mean())(model)
        optimizer.update(model, slopes)
        return loss

    descend(model, optimizer)
    return lambda: (descend(model, optimizer), None), lambda: Recorder(X, Y, model)


def by_hand():
    w, b, v = np.random.default_rng(0).normal(size=(3, 1, 20))

    def update():
        hidden = np.tanh(X @ w + b)
        error = hidden @ v.T - Y
        blame = error @ v * (1 - hidden**2)
        v[:] -= 0.001 * error.T @ hidden
        w[:] -= 0.001 * X.T @ blame
        b[:] -= 0.001 * blame.sum(axis=0)
        return np.mean(error**2), None

    return update, lambda: Recorder(X, Y, lambda x: np.tanh(x @ w + b) @ v.T)


def behind_a_function():
    x = torch.linspace(0, 6, 40)[:, None]
    model = nn.Sequential(nn.Linear(1, 20), nn.BatchNorm1d(20), nn.Sigmoid(), nn.Linear(20, 1))
    update, _ = pytorch(model, x, x.sin(), nn.MSELoss())
    return update, lambda: Recorder(x, x.sin(), lambda x: model(x))


class Stopwatch:
    """It adds up the time spent in the functions that it has wrapped."""

    def __init__(self):
        self.total, self.calls = 0.0, 0

    def timed(self, function):
        def wrapped(*arguments, **keywords):
            start = clock()
            result = function(*arguments, **keywords)
            self.total += clock() - start
            self.calls += 1
            return result

        return wrapped

    def callback(self, recorder):
        callback = recorder.callback()
        for name in dir(callback):
            if name.startswith("on_") and getattr(callback, name).__module__.startswith("animate"):
                setattr(callback, name, self.timed(getattr(callback, name)))
        return callback

    def reading(self):
        """The total, less the time that reading the clock took."""
        return self.total - sum(-clock() + clock() for _ in range(self.calls))


def loop(job):
    """A loop of the user's own, in the form that keras_fit and lightning_fit have."""

    def prepare():
        update, make = job()

        def train(steps, stopwatch):
            recorder, model = stopwatch.timed(make)(), None
            for _ in range(steps):
                # The loop would free the last model anyway, so that is not the Recorder's time.
                _last, (loss, model) = model, update()
                start = clock()
                recorder.step(loss, model=model)
                stopwatch.total += clock() - start
            stopwatch.calls += steps
            return recorder

        return train

    return prepare


def keras_fit():
    dense = keras.layers.Dense
    model = keras.Sequential([keras.Input((1,)), dense(20, "sigmoid"), dense(1)])
    model.compile("adam", "mse")
    model.fit(X, Y, batch_size=4, verbose=0)  # compiling is left out of the loop's time

    def train(steps, stopwatch):
        recorder = stopwatch.timed(Recorder)(X, Y, model)
        callbacks = [stopwatch.callback(recorder)]
        model.fit(X, Y, batch_size=4, epochs=steps // 10, verbose=0, callbacks=callbacks)
        return recorder

    return train


class Lit(lightning.LightningModule):
    def __init__(self):
        super().__init__()
        self.network = nn.Sequential(nn.Linear(1, 20), nn.Sigmoid(), nn.Linear(20, 1))

    def training_step(self, batch):
        return nn.functional.mse_loss(self.network(batch[0]), batch[1])

    def configure_optimizers(self):
        return torch.optim.Adam(self.parameters(), 0.01)


def lightning_fit():
    model, x = Lit(), torch.linspace(0, 6, 40)[:, None]

    def train(steps, stopwatch):
        recorder = stopwatch.timed(Recorder)(x, x.sin(), model)
        callbacks = [stopwatch.callback(recorder)]
        trainer = lightning.Trainer(
            accelerator="cpu", max_steps=steps, callbacks=callbacks, barebones=True
        )
        trainer.fit(model, torch.utils.data.DataLoader([(x, x.sin())] * 10, batch_size=None))
        return recorder

    return train


def share(prepare, steps):
    """The time inside the Recorder over the time outside it, and the time to build the Run."""
    train, stopwatch = prepare(), Stopwatch()
    start = clock()
    recorder = train(steps, stopwatch)
    end = clock()
    assert recorder.run.iterations[-1] == steps
    building, inside = clock() - end, stopwatch.reading()
    return inside / (end - start - inside), building, end - start - inside


def memory():
    update, make = curve()
    update()
    tracemalloc.start()
    recorder = make()
    for step in range(1_000_000):
        if step % 1000 == 0:
            update()
        recorder.step(1.0)
    looping = tracemalloc.get_traced_memory()[1]
    assert recorder.run.iterations[-1] == 1_000_000
    whole = tracemalloc.get_traced_memory()[1]
    print(f"A million steps: {looping / 1e6:.0f} MB in the loop, {whole / 1e6:.0f} MB with the Run")


# Each is timed at these numbers of steps. The longest must meet the target.
JOBS = [
    ("PyTorch, a curve", loop(curve), (300, 3000)),
    ("PyTorch, a curve, every=100", loop(lambda: curve(every=100)), (300, 3000)),
    ("PyTorch, a boundary", loop(boundary), (300, 3000)),
    ("PyTorch, a curve, batch norm", loop(lambda: curve(nn.BatchNorm1d(20))), (300, 3000)),
    ("PyTorch, a boundary, batch norm", loop(lambda: boundary(nn.BatchNorm1d(16))), (300, 3000)),
    ("PyTorch, batch norm behind a function", loop(behind_a_function), (300, 3000)),
    ("Lightning", lightning_fit, (300, 3000)),
    (f"Keras on {keras.config.backend()}", keras_fit, (300, 3000)),
    ("scikit-learn, partial_fit", loop(scikit_learn), (300, 3000)),
    ("Equinox, jitted", loop(jitted), (300, 3000, 30_000)),
    ("Flax NNX, jitted", loop(flax_nnx), (300, 3000)),
    ("numpy by hand", loop(by_hand), (300, 3000, 30_000)),
]


def report(name, prepare, steps):
    shares = (share(prepare, steps) for _ in range(3))
    added, building, training = map(statistics.median, zip(*shares))
    verdict = "under" if added < 0.05 else "OVER"
    print(
        f"{name}, {steps:,} steps in {training:.2f} s: {added:.1%} ({verdict} 5%), "
        f"then {building * 1000:.0f} ms for the Run",
        flush=True,
    )
    return added


if __name__ == "__main__":
    logging.disable(logging.INFO)  # Lightning's
    words, longest = sys.argv[1:], []
    for name, prepare, lengths in JOBS:
        if all(word in name for word in words):
            longest.append([report(name, prepare, steps) for steps in lengths][-1])
    if not words:
        memory()
    sys.exit(max(longest) >= 0.05)
