"""What recording adds to small training loops, and its memory for a million steps."""

import statistics
import sys
import time
import tracemalloc
from pathlib import Path

import equinox
import jax
import numpy as np
import optax
import torch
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


def share(job, steps):
    """The time inside the Recorder over the time outside it, and the time to build the Run."""
    update, make = job()
    start = clock()
    recorder = make()
    inside = clock() - start
    model = None
    for _ in range(steps):
        # The loop would free the last model anyway, so that is kept out of the Recorder's time.
        _last, (loss, model) = model, update()
        before = clock()
        recorder.step(loss, model=model)
        inside += clock() - before
    end = clock()
    assert recorder.run.iterations[-1] == steps
    building = clock() - end
    inside -= sum(-clock() + clock() for _ in range(steps))  # reading the clock is not recording
    return inside / (end - start - inside), building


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


JOBS = [
    ("PyTorch, a curve, dense layers", curve, 3000),
    ("PyTorch, the same with every=100", lambda: curve(every=100), 3000),
    ("PyTorch, a curve, batch norm", lambda: curve(nn.BatchNorm1d(20)), 3000),
    ("PyTorch, a boundary, dense layers", boundary, 3000),
    ("PyTorch, a boundary, batch norm", lambda: boundary(nn.BatchNorm1d(16)), 3000),
    ("scikit-learn, partial_fit", scikit_learn, 3000),
    ("Equinox, jitted", jitted, 30_000),
    ("numpy by hand", by_hand, 100_000),
]
# Most of the cost is fixed, so loops that are over this soon miss the target. They are only shown.
BRIEF = [
    ("PyTorch, a curve, dense layers", curve, 300),
    ("PyTorch, a curve, batch norm", lambda: curve(nn.BatchNorm1d(20)), 300),
    ("Equinox, jitted", jitted, 3000),
    ("numpy by hand", by_hand, 3000),
]


def report(name, job, steps):
    added, building = map(statistics.median, zip(*(share(job, steps) for _ in range(3))))
    verdict = "under" if added < 0.05 else "OVER"
    print(
        f"{name}, {steps:,} steps: {added:.1%} ({verdict} 5%), {building * 1000:.0f} ms for the Run"
    )
    return added


if __name__ == "__main__":
    shares = [report(*each) for each in JOBS]
    for each in BRIEF:
        report(*each)
    memory()
    sys.exit(max(shares) >= 0.05)
