"""Our time and bytes against the peers'. It needs ffmpeg on PATH, and fails on a missed must."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageSequence
from timing import ANIMATE, ROOT, Cost, head, in_turn, once, row

sys.path.insert(0, str(ROOT))
from animate.formats.mp4 import x264_options

WAYS = ("imageio", "pillow", "ffmpeg")
LONG = ("--every", "10", "--size", "1280x720")


class Race(NamedTuple):
    ours: tuple[str, ...]
    task: str
    ways: tuple[str, ...]  # the first is usually the fastest
    theirs: tuple[str, ...]
    must: int
    goal: int
    megabytes: float = float("inf")


RACES = {
    "default": Race(("--every", "100"), "curve", WAYS, (), 10, 15),
    "long": Race(LONG, "curve", WAYS[::-1], LONG, 32, 50, 200),
    "mp4": Race((*LONG, "--format", "mp4"), "curve", ("mp4",), LONG, 10, 15),
    "moons": Race(("--dataset", "moons", "--every", "100"), "moons", WAYS, (), 6, 12),
}


def peer(race, way, folder):
    own = [sys.executable, Path(__file__).resolve().with_name("peer.py"), race.task]
    if way == "mp4":
        return [*own, way, "out", *race.theirs, f"--x264={x264_options(0)} -pix_fmt yuv420p"]
    if folder:
        script = {"curve": "baseline.py", "moons": "baseline_classes.py"}[race.task]
        return [sys.executable, "-B", folder / script, way, "out", *race.theirs]
    return [*own, way, "out", *race.theirs]


def run_race(race, given):
    ours = [*ANIMATE, *race.ours]
    ways = race.ways[:1] if given.quick else race.ways
    commands = {}
    for way in ways:  # ours runs before and after each peer, since it is short and so less steady
        commands |= {(way, "before"): ours, way: peer(race, way, given.peers), (way, "after"): ours}
    costs = in_turn(commands, 1 if given.quick else given.rounds)
    fastest = min(ways, key=lambda way: costs[way].seconds)
    cost = Cost(*np.median([costs[key] for key in commands if key not in ways], axis=0))
    ratio = costs[fastest].seconds / cost.seconds
    row(
        f"`{' '.join(race.ours)}`",
        cost,
        f"{costs[fastest].seconds:.1f} s ({fastest})",
        *(f"{each:.3g}×" for each in (ratio, race.must, race.goal)),
    )
    return ratio >= race.must and cost.megabytes < race.megabytes


def weigh():
    ours = theirs = 0
    worst = float("inf")
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        once([*ANIMATE, "--every", "100", "--format", "gif,png", "--out", out])
        for scene in ("fit", "loss", "units"):
            frames, other = out / "frames" / scene, out / f"{scene}-ffmpeg.gif"
            palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
            command = ["ffmpeg", "-v", "error", "-r", "10", "-i", frames / "%04d.png"]
            subprocess.run([*command, "-vf", palette, other], check=True)
            ours += (out / f"{scene}.gif").stat().st_size
            theirs += other.stat().st_size
            with Image.open(out / f"{scene}.gif") as gif:
                paths = sorted(frames.glob("*.png"))
                for shown, exact in zip(ImageSequence.Iterator(gif), paths, strict=True):
                    error = np.asarray(shown.convert("RGB"), float) - np.asarray(Image.open(exact))
                    worst = min(worst, 10 * np.log10(255**2 / np.mean(error**2)))
    row(
        "GIF bytes with `--every 100`",
        f"{ours / 1000:.0f} KB, worst frame {worst:.1f} dB",
        f"{theirs / 1000:.0f} KB (`palettegen`)",
        *(f"{each:.2f}×" for each in (ours / theirs, 0.62, 0.45)),
    )
    return ours <= 0.62 * theirs and worst >= 40


def tell_story():
    """The story's GIF against what GitHub takes, and its full HD video against its length."""
    story = [*ANIMATE, "--scene", "story"]
    with tempfile.TemporaryDirectory() as scratch:
        once([*story, "--out", scratch])
        gif = Path(scratch, "story.gif")
        megabytes = gif.stat().st_size / 1e6
        with Image.open(gif) as image:
            plays = sum(frame.info["duration"] for frame in ImageSequence.Iterator(image)) / 1000
    seconds = once([*story, "--size", "slide", "--format", "mp4"]).seconds
    row("`--scene story`", f"{megabytes:.1f} MB", "", "", "5 MB", "")
    row(
        "`--scene story --size slide --format mp4`",
        f"{seconds:.1f} s",
        f"{plays:.0f} s (it plays)",
        f"{plays / seconds:.1f}×",
        "1×",
        "",
    )
    return megabytes < 5 and seconds < plays


def against_earlier(checkout):
    """The plain default, against that of another checkout."""
    earlier = ["env", f"PYTHONPATH={checkout}", *ANIMATE]
    costs = in_turn({"ours": ANIMATE, "earlier": earlier}, 9)
    ours, theirs = costs["ours"].seconds, costs["earlier"].seconds
    row(
        "No options",
        f"{ours:.2f} s",
        f"{theirs:.2f} s (earlier)",
        f"{theirs / ours:.2f}×",
        "1×",
        "",
    )
    return ours <= theirs


def main():
    def path(text):
        return Path(text).resolve()

    others = {"bytes": weigh, "story": tell_story}
    names = [*RACES, *others]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="one round, and one peer for each row")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="*", choices=names, default=names)
    parser.add_argument("--peers", type=path, help="a folder of baseline scripts to race instead")
    parser.add_argument("--earlier", type=path, help="a checkout to race with no options")
    given = parser.parse_args()
    once(ANIMATE)  # writes the bytecode, and fills the disk's cache
    subprocess.run([sys.executable, "-c", "import matplotlib.pyplot"])  # a peer's font cache
    head("Work", "Ours", "Fastest peer", "Ratio", "Must", "Goal")
    met = {
        name: run_race(RACES[name], given) if name in RACES else others[name]()
        for name in given.only
    }
    if given.earlier:
        met["earlier"] = against_earlier(given.earlier)
    missed = [name for name in met if not met[name]]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
