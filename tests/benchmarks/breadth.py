"""Every scene and lesson in every format, and large jobs, from Python and the command line."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import ANIMATE, ROOT, head, once, row

sys.path.insert(0, str(ROOT))
import animate
from animate.formats import FORMATS
from animate.lessons import LESSONS
from animate.scenes import SCENES


def write_table(path, rows, inputs=1, classes=0):
    random = np.random.default_rng(0)
    x = random.uniform(0, 10, (rows, inputs))
    y = x[:, 0] * np.sin(x[:, 0]) + random.normal(size=rows)
    if classes:
        y = np.arange(rows) % classes
        x = random.normal(random.uniform(0, 10, (classes, inputs))[y], 0.6)
    names = ",".join([*(f"x{at}" for at in range(inputs)), "y"])
    np.savetxt(path, np.c_[x, y], "%.6g", ",", header=names, comments="")
    if not classes:
        return [path]
    return [path, "--x", names.removesuffix(",y"), "--y", "y", "--task", "classify"]


def recorded():
    from sklearn.neural_network import MLPClassifier

    data = animate.train(dataset="moons", iterations=1).data
    model = MLPClassifier((20, 20), learning_rate_init=0.02, random_state=0)
    model.partial_fit(data.x, data.y, classes=[0, 1])
    recorder = animate.Recorder(data.x, data.y, model)
    for _ in range(300):
        recorder.step(model.partial_fit(data.x, data.y).loss_)
    return recorder.run


def per_frame(run, scene, name, folder, **look):
    """In milliseconds, or a dash for a picture that is refused."""
    start = time.perf_counter()
    try:
        clip = animate.render(run, scene, **look)
        clip.save(folder / f"{scene}-{name}", name)
    except animate.AnimateError:
        return "–"
    return f"{1000 * (time.perf_counter() - start) / len(clip):.1f}"


def formats(folder, given):
    for subject in ({}, {"dataset": "moons"}):
        run = animate.train(**subject)
        for size in given.sizes:
            head(f"ms a frame: {subject.get('dataset', 'sine')}, {size}", *SCENES)
            for name in given.formats:
                per_frame(run, "loss", name, folder)  # imports are not what is measured here
                row(name, *(per_frame(run, scene, name, folder, size=size) for scene in SCENES))


def runs(folder, _):
    def classes(inputs):
        path, _, names, *_ = write_table(folder / "classes.csv", 2000, inputs, 10)
        return animate.train(path, x=names, y="y", task="classify")

    makers = {
        "three compared": lambda: animate.train(compare="activation=sigmoid,tanh,relu"),
        "500 units": lambda: animate.train(hidden=500),
        "moons, 500 units": lambda: animate.train(dataset="moons", hidden=500),
        "10 classes": lambda: classes(2),
        "10 classes, 64 inputs": lambda: classes(64),
        "100,000 iterations": lambda: animate.train(iterations=10**5, snapshots=31),
        "recorded from scikit-learn": recorded,
    }
    head("ms a GIF frame: blog", *SCENES)
    for name, make in makers.items():
        run = make()
        row(name, *(per_frame(run, scene, "gif", folder) for scene in SCENES))


def lessons(_, given):
    head("s a command", *given.formats)
    for lesson in LESSONS:
        commands = ([*ANIMATE, "--lesson", lesson, "--format", name] for name in given.formats)
        row(lesson, *(f"{once(command).seconds:.1f}" for command in commands))


def growth(folder, _):
    """Returns whether ten times the job took at most about ten times the time."""

    def table(rows):
        return write_table(folder / "rows.csv", rows)

    pairs = {
        "Frames: `--every 10` and `1`": (lambda every: ["--every", str(every)], 10, 1),
        "Units: `--hidden 50` and `500`": (lambda units: ["--hidden", str(units)], 50, 500),
        "Rows: 100,000 and a million": (table, 10**5, 10**6),
    }
    head("Ten times the", "Smaller", "Larger", "Time")
    ratios = []
    for name, (words, *amounts) in pairs.items():
        small, large = (once([*ANIMATE, *words(amount)]) for amount in amounts)
        ratios.append(large.seconds / small.seconds)
        row(name, small, large, f"{ratios[-1]:.1f}×")
    return max(ratios) <= 11


def commands(folder, given):
    lines = [
        "--help",
        "--lang ja",
        "--dataset moons --samples 100000",
        "--scene story",
        "--scene backprop",
        "--lesson all",
        "--for github --max-size 100KB",
        *(f"--format {name} --size {size}" for name in given.formats for size in given.sizes),
    ]
    jobs = {f"`{line}`": line.split() for line in lines}
    for inputs in (2, 64):
        path = folder / f"{inputs}-inputs.csv"
        jobs[f"2,000 rows, {inputs} inputs, 10 classes"] = write_table(path, 2000, inputs, 10)
    head("Command", "Cost")
    for name, words in jobs.items():
        row(name, once([*ANIMATE, *words]))


def main():
    # Whole commands come first: a child's peak memory starts from this process's.
    parts = {part.__name__: part for part in (commands, growth, lessons, formats, runs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="commands and growth, at one size")
    parser.add_argument("--only", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--formats", nargs="+", choices=FORMATS, default=list(FORMATS))
    parser.add_argument("--sizes", nargs="+", default=["blog", "slide"])
    given = parser.parse_args()
    if given.quick:
        given.only, given.sizes = ["commands", "growth"], ["blog"]
    with tempfile.TemporaryDirectory() as scratch:
        results = {name: parts[name](Path(scratch), given) for name in given.only}
    sys.exit(0 if results.get("growth", True) else "Missed: growth")


if __name__ == "__main__":
    main()
