"""Whole processes, timed in turn, and tables of the results."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ANIMATE = [sys.executable, "-m", "animate", "--quiet"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest process

    def __str__(self):
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def once(command):
    """Run in a new, empty folder, so that nothing is kept from an earlier run."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):  # as for a user, who sets neither
        environment.pop(name, None)
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"Failed: {command}")
    return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))


def in_turn(commands, rounds):
    """The median Cost of each named command."""
    costs = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            costs[name].append(once(command))
    return {name: Cost(*map(statistics.median, zip(*each))) for name, each in costs.items()}


def head(*cells):
    """Begin a table in Markdown."""
    print()
    row(*cells)
    row(*["---"] * len(cells))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)
