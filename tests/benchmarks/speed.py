"""Our time and bytes against the peers'. It needs ffmpeg on PATH, and fails on a missed target."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence
from timing import ANIMATE, ROOT, in_turn, once

WAYS = ("imageio", "pillow", "ffmpeg")
LONG = ["--every", "10", "--size", "1280x720"]


def race(name, ours, peers, rounds, must, goal, megabytes=float("inf")):
    once(ours)  # fills the disk cache and matplotlib's font cache, for both sides
    costs = in_turn({"ours": ours, **peers}, rounds)
    own = costs.pop("ours")
    ratio = min(cost.seconds for cost in costs.values()) / own.seconds
    others = ", ".join(f"{way} {cost.seconds:.2f} s" for way, cost in costs.items())
    print(f"{name}: {own.seconds:.2f} s, {own.megabytes:.0f} MB; {others}")
    print(f"  {ratio:.1f}x the fastest (must {must}x, goal {goal}x)", flush=True)
    return ratio >= must and own.megabytes < megabytes


def size():
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(scratch)
        subprocess.run([*ANIMATE, "--format", "gif,png", "--out", out], cwd=ROOT, check=True)
        ours = theirs = 0
        worst = float("inf")
        for scene in ("fit", "loss", "units"):
            frames, peer = out / "frames" / scene, out / f"{scene}-ffmpeg.gif"
            palette = "split[a][b];[a]palettegen[p];[b][p]paletteuse"
            command = ["ffmpeg", "-v", "error", "-r", "10", "-i", frames / "%04d.png"]
            subprocess.run([*command, "-vf", palette, peer], check=True)
            ours += (out / f"{scene}.gif").stat().st_size
            theirs += peer.stat().st_size
            with Image.open(out / f"{scene}.gif") as gif:
                for shown, exact in zip(ImageSequence.Iterator(gif), sorted(frames.iterdir())):
                    error = np.asarray(shown.convert("RGB"), float) - np.asarray(Image.open(exact))
                    worst = min(worst, 10 * np.log10(255**2 / np.mean(error**2)))
    print(f"bytes: {ours:,}, worst frame {worst:.1f} dB; ffmpeg {theirs:,}")
    print(f"  {ours / theirs:.2f}x (must 0.75x, goal 0.5x)")
    return ours <= 0.75 * theirs and worst >= 40


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=lambda path: Path(path).resolve())
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=["default", "long", "mp4", "bytes"])
    given = parser.parse_args()
    peers = {way: [sys.executable, given.baseline, way, "out"] for way in WAYS}
    long_peers = {way: command + LONG for way, command in peers.items()}
    video = [sys.executable, Path(__file__).resolve().with_name("peer_video.py"), given.baseline]
    video_peers = {"FuncAnimation": [*video, "10", "1280", "720"]}
    works = {
        "default": lambda: race("default", ANIMATE, peers, given.rounds, 5, 10),
        "long": lambda: race("long", ANIMATE + LONG, long_peers, given.rounds, 20, 40, 200),
        "mp4": lambda: race(
            "mp4", [*ANIMATE, *LONG, "--format", "mp4"], video_peers, given.rounds, 5, 10
        ),
        "bytes": size,
    }
    missed = [name for name in given.only or works if not works[name]()]
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
