"""What recording adds to small training loops, and its memory for a million steps."""

import resource
import statistics
import sys
import time
from pathlib import Path

import torch
from torch import nn

sys.path.insert(0, str(Path(__file__).parents[2]))
import animate

STEPS = 3000
clock = time.thread_time
torch.set_num_threads(1)


def pytorch(model, x, y, loss_of, **options):
    optimizer = torch.optim.Adam(model.parameters(), 0.01)

    def update():
        optimizer.zero_grad()
        loss = loss_of(model(x), y)
        loss.backward()
        optimizer.step()
        return loss

    return update, lambda: animate.Recorder(x, y, model, **options)


def curve(*middle, **options):
    x = torch.linspace(0, 6, 40)[:, None]
    model = nn.Sequential(nn.Linear(1, 20), *middle, nn.Sigmoid(), nn.Linear(20, 1))
    return pytorch(model, x, x.sin(), nn.MSELoss(), **options)


def boundary(*middle):
    x = torch.randn(200, 2)
    model = nn.Sequential(nn.Linear(2, 16), *middle, nn.Tanh(), nn.Linear(16, 2))
    return pytorch(model, x, (x.prod(1) > 0).long(), nn.CrossEntropyLoss())


def share(job):
    """The time inside the Recorder over the time outside it, and the time to build the Run."""
    update, make = job()
    start = clock()
    recorder = make()
    inside = clock() - start
    for _ in range(STEPS):
        loss = update()
        before = clock()
        recorder.step(loss)
        inside += clock() - before
    end = clock()
    assert recorder.run.iterations[-1] == STEPS
    building = clock() - end
    inside -= sum(-clock() + clock() for _ in range(STEPS))  # reading the clock is not recording
    return inside / (end - start - inside), building


def peak():
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


JOBS = {
    "a curve, dense layers": curve,
    "the same, every=100": lambda: curve(every=100),
    "a curve, with batch norm": lambda: curve(nn.BatchNorm1d(20)),
    "a boundary, dense layers": boundary,
    "a boundary, with batch norm": lambda: boundary(nn.BatchNorm1d(16)),
}

if __name__ == "__main__":
    shares = []
    for name, job in JOBS.items():
        added, building = map(statistics.median, zip(*(share(job) for _ in range(5))))
        print(f"{name}: {added:.1%} (must be under 5%), then {building * 1000:.0f} ms for the Run")
        shares.append(added)

    update, make = curve()
    recorder, before = make(), peak()
    for step in range(1_000_000):
        if step % 1000 == 0:
            update()
        recorder.step(1.0)
    looping = peak() - before
    print(recorder.run)
    print(f"peak: {looping:.0f} MB more in the loop, {peak() - before:.0f} MB with its Run")
    sys.exit(max(shares) >= 0.05)
