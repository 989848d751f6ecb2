"""What recording adds to a 1-20-1 PyTorch loop at every=100, and its memory for a million steps."""

import resource
import statistics
import sys
import time

import torch
from timing import ROOT

sys.path.insert(0, str(ROOT))
import animate

x = torch.linspace(0, 6, 40)[:, None]
y = x.sin()


def peak():
    usage = resource.getrusage(resource.RUSAGE_SELF)
    return usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def network():
    return torch.nn.Sequential(torch.nn.Linear(1, 20), torch.nn.Sigmoid(), torch.nn.Linear(20, 1))


def share(with_loss):
    """The time inside the Recorder over the time outside it, and the time to build the Run."""
    model, clock = network(), time.perf_counter
    optimizer = torch.optim.SGD(model.parameters(), 0.002)
    start = clock()
    recorder = animate.Recorder(x, y, model, every=100)
    inside = clock() - start
    for _ in range(3000):
        optimizer.zero_grad()
        loss = ((model(x) - y) ** 2).sum()
        loss.backward()
        optimizer.step()
        before = clock()
        recorder.step(loss if with_loss else None)
        inside += clock() - before
    end = clock()
    assert len(recorder.run.iterations) == 31
    building = clock() - end
    inside -= sum(-clock() + clock() for _ in range(3000))  # reading the clock is not recording
    return inside / (end - start - inside), building


shares = []
for call in ("step()", "step(loss)"):
    rounds = [share(with_loss="loss" in call) for _ in range(9)]
    added, building = map(statistics.median, zip(*rounds))
    print(f"{call}: {added:.1%} (must be under 5%), then {building * 1000:.1f} ms for the Run")
    shares.append(added)

recorder = animate.Recorder(x, y, network(), every=100)
before = peak()
for _ in range(1_000_000):
    recorder.step(1.0)
looping = peak() - before
print(recorder.run)
whole = peak() - before
print(f"peak: {looping:.0f} MB in the loop, {whole:.0f} MB with its Run")
sys.exit(max(shares) >= 0.05)
