"""The usual matplotlib ways to animate a training: peer.py curve|moons WAY FOLDER [options]

It trains a network of our size for as many steps, and writes three clips that are plainer than
ours. The way `imageio` joins frames from savefig. The others are FuncAnimation's writers.
"""

import argparse
import io
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation

UNITS, STEPS, SIDE = 20, 3000, 100


def logistic(sums):
    return 1 / (1 + np.exp(-sums))


class Curve:
    """A noisy sine, fitted by least squares."""

    rate = 0.004

    def __init__(self, random):
        self.inputs = random.uniform(0, 6, (40, 1))
        self.targets = np.sin(self.inputs[:, 0]) + random.normal(0, 0.1, 40)
        self.grid = np.linspace(0, 6, 200)[:, None]

    def read(self, sums):
        return sums

    def loss(self, outputs):
        return np.square(outputs - self.targets).sum()

    def plot(self, figure, with_units):
        axes = figure.add_subplot(xlim=(0, 6), ylim=(-4, 4) if with_units else (-1.5, 1.5))
        axes.grid(alpha=0.3)
        axes.plot(self.inputs, self.targets, "o")
        blank = np.zeros((len(self.grid), UNITS if with_units else 0))
        parts = axes.plot(self.grid, blank, lw=1, alpha=0.7) if with_units else []
        (total,) = axes.plot(self.grid, self.grid, lw=2.5)

        def update(hidden, weights, outputs):
            total.set_ydata(outputs)
            for part, values in zip(parts, (hidden * weights).T):
                part.set_ydata(values)

        return axes, update


class Moons:
    """Two classes, with contourf for the regions and one imshow mosaic for the units."""

    rate = 0.005

    def __init__(self, random):
        angles = random.uniform(0, np.pi, (200, 1))
        self.targets = np.repeat([0, 1], 100)
        arcs = np.hstack([np.cos(angles), np.sin(angles)])
        arcs[100:] = (1, 0.5) - arcs[100:]
        self.inputs = random.normal(arcs, 0.15)
        self.mesh = np.meshgrid(np.linspace(-1.5, 2.5, SIDE), np.linspace(-1, 1.5, SIDE))
        self.grid = np.reshape(self.mesh, (2, -1)).T

    def read(self, sums):
        return logistic(sums)

    def loss(self, outputs):
        return -np.log(np.abs(1 - self.targets - outputs)).sum()

    def plot(self, figure, with_units):
        if with_units:
            tiles = figure.add_subplot(121)
            tiles.set_axis_off()
            image = tiles.imshow(np.zeros((5 * SIDE, 4 * SIDE)), "RdBu", vmin=0, vmax=1)
        axes = figure.add_subplot(122 if with_units else 111)
        axes.scatter(*self.inputs.T, c=self.targets, cmap="RdBu", edgecolors="white", zorder=3)

        def update(hidden, weights, outputs):
            for bands in axes.collections[1:]:
                bands.remove()
            levels = np.linspace(0, 1, 11)
            axes.contourf(*self.mesh, outputs.reshape(SIDE, SIDE), levels, cmap="RdBu", alpha=0.6)
            if with_units:
                rows = hidden.T.reshape(5, 4, SIDE, SIDE)
                image.set_data(np.vstack([np.hstack(row) for row in rows]))

        return axes, update


def train(task, random, every):
    """Every step's loss, and each snapshot's hidden values, weights and outputs on the grid."""
    first, offsets = random.normal(size=(task.inputs.shape[1], UNITS)), random.normal(size=UNITS)
    second, bias = random.normal(size=UNITS), 0.0
    losses, states = np.empty(STEPS + 1), {}
    for step in range(STEPS + 1):
        hidden = logistic(task.inputs @ first + offsets)
        outputs = task.read(hidden @ second + bias)
        losses[step] = task.loss(outputs)
        if step % every == 0:
            sampled = logistic(task.grid @ first + offsets)
            states[step] = sampled, second.copy(), task.read(sampled @ second + bias)
        blame = task.rate * (outputs - task.targets)
        inner = np.outer(blame, second) * hidden * (1 - hidden)
        first -= task.inputs.T @ inner
        offsets -= inner.sum(axis=0)
        second -= blame @ hidden
        bias -= blame.sum()
    return losses, states


def set_up(figure, scene, task, losses, states):
    """Returns the function that shows a step."""
    if scene == "loss":
        limits = losses.min() * 0.8, losses.max() * 1.2
        axes = figure.add_subplot(yscale="log", xlim=(0, STEPS), ylim=limits)
        axes.grid(alpha=0.3)
        (line,) = axes.plot([], [], lw=2.5)
    else:
        axes, update = task.plot(figure, scene == "units")
    axes.set(title=scene, xlabel="x", ylabel="y")
    label = figure.text(0.98, 0.95, "", ha="right")

    def show(step):
        label.set_text(f"iteration {step}  loss {losses[step]:.3f}")
        if scene == "loss":
            line.set_data(np.arange(step + 1), losses[: step + 1])
        else:
            update(*states[step])

    return show


def save(figure, show, steps, stem, given):
    if given.way == "imageio":
        import imageio.v3 as imageio

        def picture(step):
            show(step)
            figure.savefig(file := io.BytesIO(), format="png")
            return imageio.imread(file.getvalue())[..., :3]

        imageio.imwrite(f"{stem}.gif", list(map(picture, steps)), duration=100, loop=0)
    elif given.way == "mp4":
        options = {"codec": "libx264", "extra_args": given.x264.split()}
        FuncAnimation(figure, show, steps).save(f"{stem}.mp4", "ffmpeg", fps=10, **options)
    else:
        FuncAnimation(figure, show, steps).save(f"{stem}.gif", given.way, fps=10)


def main():
    tasks = {"curve": Curve, "moons": Moons}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=tasks)
    parser.add_argument("way", choices=["imageio", "pillow", "ffmpeg", "mp4"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=100)
    parser.add_argument("--size", default="800x450")
    parser.add_argument("--x264", default="", help="the encoder's options")
    given = parser.parse_args()
    width, height = map(int, given.size.split("x"))
    plt.switch_backend("agg")
    given.folder.mkdir(exist_ok=True)
    random = np.random.default_rng(1)
    task = tasks[given.task](random)
    losses, states = train(task, random, given.every)
    for scene in ("fit", "loss", "units"):
        figure = plt.figure(figsize=(8, 8 * height / width), dpi=width / 8)
        show = set_up(figure, scene, task, losses, states)
        save(figure, show, list(states), given.folder / scene, given)


if __name__ == "__main__":
    main()
