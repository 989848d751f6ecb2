"""Every scene in every format, and large jobs, through Python and the command line."""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import ANIMATE, ROOT, in_turn, once

sys.path.insert(0, str(ROOT))
import animate
from animate.formats import FORMATS
from animate.scenes import SCENES


def per_frame(run, scene, name, folder, **look):
    start = time.perf_counter()
    clip = animate.render(run, scene, **look)
    clip.save(folder / f"{scene}-{name}", name)
    return 1000 * (time.perf_counter() - start) / len(clip)


def table(title, rows):
    print(f"\n| {title} | {' | '.join(SCENES)} |\n|{'---|' * (len(SCENES) + 1)}")
    for name, cell in rows.items():
        print(f"| {name} | {' | '.join(f'{cell(scene):.1f}' for scene in SCENES)} |", flush=True)


def scenes(folder):
    classic = animate.train()
    for name in FORMATS:
        per_frame(classic, "landscape", name, folder)  # imports are not what is measured here
    for size in ("blog", "slide"):
        table(
            f"ms a frame, {size}",
            {
                name: lambda scene, name=name, size=size: per_frame(
                    classic, scene, name, folder, size=size
                )
                for name in FORMATS
            },
        )
    runs = {
        "Japanese": (classic, "ja"),
        "three compared": (animate.train(compare="activation=sigmoid,tanh,relu"), "en"),
        "500 units": (animate.train(hidden=500), "en"),
        "a million iterations": (animate.train(iterations=10**6, snapshots=31), "en"),
    }
    table(
        "ms a GIF frame, blog",
        {
            name: lambda scene, case=case: per_frame(case[0], scene, "gif", folder, lang=case[1])
            for name, case in runs.items()
        },
    )
    table(
        "s a command, GIF",
        {
            size: lambda scene, size=size: (
                once([*ANIMATE, "--scene", scene, "--size", size]).seconds
            )
            for size in ("blog", "slide")
        },
    )


def jobs(folder):
    commands = {"import animate": [sys.executable, "-c", "import animate"]}
    words = [
        "",
        "--help",
        "--every 10",
        "--every 1",
        "--lang ja",
        "--hidden 500",
        "--lesson width",
        "--for github --max-size 100KB",
    ]
    words += [f"--format {name} --size {size}" for name in FORMATS for size in ("blog", "slide")]
    commands |= {each or "the default job": [*ANIMATE, *each.split()] for each in words}
    for rows in (10**5, 10**6):
        random, path = np.random.default_rng(0), folder / f"{rows}.csv"
        x = random.uniform(0, 10, rows)
        np.savetxt(path, np.c_[x, x * np.sin(x) + random.normal(size=rows)], "%.6f", ",")
        commands[f"a table of {rows:,} rows"] = [*ANIMATE, path]
    print("\n| Command | s | MB |\n|---|---|---|")
    for name, cost in in_turn(commands, 3).items():
        print(f"| {name} | {cost.seconds:.2f} | {cost.megabytes:.0f} |")


with tempfile.TemporaryDirectory() as scratch:
    for part in sys.argv[1:] or ["jobs", "scenes"]:
        {"jobs": jobs, "scenes": scenes}[part](Path(scratch))
