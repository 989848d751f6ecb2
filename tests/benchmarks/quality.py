"""How good the default training is: its fits, its accuracy and its motion.

    python tests/benchmarks/quality.py [curves] [nist] [classes] [tables] [--files FOLDER]

FOLDER (by default the current one) holds the public tables that docs/maths.md names. Those that
are missing are passed over.
It needs scikit-learn, and exits with 1 if a target is missed. Nothing here is timed.
"""

import argparse
import itertools
import re
import statistics
import sys
import warnings
from pathlib import Path

import numpy as np
from sklearn import datasets
from sklearn.exceptions import ConvergenceWarning
from sklearn.gaussian_process import GaussianProcessRegressor, kernels
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from timing import ROOT, head, row

sys.path.insert(0, str(ROOT))
import animate
from animate.data.datasets import draw

SEEDS = range(5)

# Each is a function on [0, 1].
SHAPES = {
    "smooth": [
        lambda x: np.sin(6 * x),
        lambda x: np.exp(3 * x),
        lambda x: np.log(x + 0.05),
        lambda x: 1 / (1 + 100 * (x - 0.5) ** 2),
        lambda x: x * (x - 0.4) * (x - 0.9),
        lambda x: np.exp(-3 * x) * np.cos(14 * x),
        lambda x: np.tanh(10 * (x - 0.6)),
        lambda x: np.sin(14 * x**2),
    ],
    "straight": [lambda x: x, lambda x: -x],
    "kinked": [
        lambda x: np.abs(x - 0.4),
        lambda x: np.maximum(x - 0.55, 0),
        lambda x: np.clip(x, 0.3, 0.6),
        lambda x: np.abs(x % 0.5 - 0.25),
    ],
    "wavy, peaked or stepped": [
        lambda x: np.sqrt(x),
        lambda x: np.sinc(8 * x - 4),
        lambda x: np.sin(25 * x),
        lambda x: 2 * x + np.exp(-400 * (x - 0.3) ** 2),
        lambda x: x + 0.15 * np.sin(18 * x),
        lambda x: (x - 0.5) ** 2,
        lambda x: np.where(x < 0.45, 0.0, 1.0),
        lambda x: np.minimum(4 * x, 1.3 - x),
    ],
    # The defaults were tuned with the shapes above in view, and never with these.
    "not tuned to": [
        lambda x: x * np.sin(11 * x),
        lambda x: x / (x + 0.1),
        lambda x: np.exp(-60 * (x - 0.25) ** 2) + 0.6 * np.exp(-60 * (x - 0.7) ** 2),
        lambda x: x**5,
        lambda x: np.abs(np.sin(5 * x)),
        lambda x: np.interp(x, [0, 0.2, 0.7, 1], [0, 0, 1, 0.4]),
    ],
}
SIZES = (15, 50, 300)
NOISES = (0.1, 0.3)  # of the true curve's standard deviation


def noisy_sets(shapes, seed=0):
    """(kind, x, y, grid, truth): each shape at each size and noise."""
    random = np.random.default_rng(seed)
    for kind, functions in shapes.items():
        for shape, size, noise in itertools.product(functions, SIZES, NOISES):
            x = random.uniform(0, 1, size)
            grid = np.linspace(x.min(), x.max(), 200)
            y = shape(x) + random.normal(0, noise * shape(grid).std(), size)
            yield kind, x, y, grid, shape(grid)


def gaussian_process(x, y, grid):
    """The likeliest of three starts, since from one it may take the whole curve for noise."""
    fits = []
    for length in (0.1, 0.3, 1):
        kernel = kernels.ConstantKernel() * kernels.RBF(length) + kernels.WhiteKernel(0.1)
        fits.append(GaussianProcessRegressor(kernel, normalize_y=True).fit(x[:, None], y))
    return max(fits, key=lambda fit: fit.log_marginal_likelihood_value_).predict(grid[:, None])


def largest_step(run, iterations):
    """As a share of the path that the curve travels through these iterations."""
    curves = [run.predict(run.grid, iteration) for iteration in iterations]
    steps = np.linalg.norm(np.diff(curves, axis=0), axis=1)
    return steps.max() / steps.sum()


def curves(_):
    head("Noisy curves", "Sets", "Squared error ÷ a Gaussian process's", "Worst set")
    ratios, snapshot_steps, played_steps = {}, [], []
    for kind, x, y, grid, truth in noisy_sets(SHAPES):
        run = animate.train(x, y)
        ours, theirs = run.predict(grid), gaussian_process(x, y, grid)
        ratio = np.mean((ours - truth) ** 2) / np.mean((theirs - truth) ** 2)
        for group in ("all", kind, f"{len(x)} points"):
            ratios.setdefault(group, []).append(ratio)
        snapshot_steps.append(largest_step(run, run.iterations))
        played_steps.append(largest_step(run, run.shown))
    for group in ("all", *SHAPES, *(f"{size} points" for size in SIZES)):
        each = ratios[group]
        row(group, str(len(each)), f"{statistics.geometric_mean(each):.2f}", f"{max(each):.1f}")
    print(f"\nLargest step between snapshots: {max(snapshot_steps):.1%} of the curve's path")
    print(f"Largest step that is played: {max(played_steps):.1%}")
    yield statistics.geometric_mean(ratios["all"]) <= 1.2
    yield max(snapshot_steps) <= 0.25
    yield max(played_steps) <= 0.12


def nist(folder):
    head("NIST file", "Loss ÷ the certified sum, worst of five seeds")
    for path in sorted(folder.glob("*.dat")):
        if path.stem in ("Lanczos1", "Lanczos2", "Lanczos3", "MGH10", "Nelson"):
            continue  # four have next to no noise, and the last has two inputs
        certified = float(re.search(r"Residual Sum of Squares:\s*(\S+)", path.read_text())[1])
        worst = max(animate.train(path, seed=seed).final_loss for seed in SEEDS) / certified
        row(path.stem, f"{worst:.2f}")
        yield worst <= 1.6


def accuracy(run, x, labels):
    return np.mean(np.array(run.classes)[run.predict(x).argmax(axis=1)] == labels)


def classes(folder):
    head("Classes", "Judged on", "Right, over five seeds", "Target")
    scores = []
    for name, target in {"moons": 0.97, "circles": 0.97, "xor": 0.97, "spiral": 0.93}.items():
        fresh = draw(name, 5_000, None, np.random.RandomState(1_000))
        runs = [animate.train(dataset=name, seed=seed) for seed in SEEDS]
        right = [accuracy(run, fresh.x, fresh.y) for run in runs]
        scores.append((name, "5,000 fresh points", right, target))
    if (folder / "synth.te").exists():
        test = np.loadtxt(folder / "synth.te", skiprows=1)
        runs = [animate.train(folder / "synth.tr", x="xs,ys", y="yc", seed=each) for each in SEEDS]
        right = [accuracy(run, test[:, :2], test[:, 2]) for run in runs]
        scores.append(("Ripley's", "its 1,000 test points", right, 0.89))
    if (folder / "penguins.csv").exists():
        columns = {"x": "bill_length_mm,bill_depth_mm", "y": "species"}
        runs = [animate.train(folder / "penguins.csv", **columns, seed=seed) for seed in SEEDS]
        scores.append(("penguins' bills", "its rows", [run.accuracy[-1] for run in runs], 0.95))
    for name, points, right, target in scores:
        row(name, points, f"{min(right):.1%} to {max(right):.1%}", f"{target:.0%}")
        yield min(right) >= target


def labelled_tables():
    made = datasets.make_classification
    yield "iris", datasets.load_iris(return_X_y=True)
    yield "wine", datasets.load_wine(return_X_y=True)
    yield "breast cancer", datasets.load_breast_cancer(return_X_y=True)
    yield "digits", datasets.load_digits(return_X_y=True)
    x, progress = datasets.load_diabetes(return_X_y=True)
    yield "diabetes, above the median", (x, progress > np.median(progress))
    yield "4 of 20 inputs matter", made(400, n_informative=4, flip_y=0.05, random_state=0)
    yield "five classes", made(600, 8, n_informative=6, n_classes=5, random_state=0)
    yield (
        "nested shells",
        datasets.make_gaussian_quantiles(n_samples=500, n_features=6, random_state=0),
    )
    yield "Hastie's sphere", datasets.make_hastie_10_2(600, random_state=0)
    yield "few rows, many inputs", made(90, 50, n_informative=10, random_state=0)
    yield "few rows, alike inputs", made(90, 50, n_informative=5, n_redundant=10, random_state=1)
    yield "half mislabelled", made(450, 8, n_informative=5, n_classes=5, flip_y=0.5, random_state=0)
    yield "ten blobs", datasets.make_blobs(500, centers=10, cluster_std=1.5, random_state=0)
    yield "noisy moons", datasets.make_moons(120, noise=0.35, random_state=0)


def tables(_):
    head("Table", "Rows × inputs", "Right, on a third held out (mean of five splits)", "SVC")
    for name, (x, labels) in labelled_tables():
        ours, theirs = [], []
        for seed in SEEDS:
            split = train_test_split(x, labels, test_size=1 / 3, stratify=labels, random_state=seed)
            train_x, test_x, train_labels, test_labels = split
            run = animate.train(train_x, train_labels, task="classify", seed=seed)
            ours.append(accuracy(run, test_x, test_labels))
            svc = make_pipeline(StandardScaler(), SVC()).fit(train_x, train_labels)
            theirs.append(svc.score(test_x, test_labels))
        row(name, f"{len(x):,} × {x.shape[1]}", f"{np.mean(ours):.1%}", f"{np.mean(theirs):.1%}")
        yield np.mean(ours) >= np.mean(theirs) - 0.04


def main():
    parts = {part.__name__: part for part in (curves, nist, classes, tables)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--files", type=Path, default=Path.cwd())
    given = parser.parse_args()
    warnings.simplefilter("ignore", ConvergenceWarning)
    met = [each for name in given.parts or parts for each in parts[name](given.files)]
    print(f"\n{sum(met)} of {len(met)} targets met")
    return not all(met)


if __name__ == "__main__":
    sys.exit(int(main()))
