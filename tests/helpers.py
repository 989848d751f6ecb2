import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}
QUICK = ("--iterations", "40", "--every", "10")
AWKWARD = "from $5 to $10 <b>&_%"


def optional(module):
    """A user may lack it. CI may not."""
    return importlib.import_module(module) if os.environ.get("CI") else pytest.importorskip(module)


def program(name):
    if not (path := shutil.which(name)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def real_table(name):
    path = ROOT.parent / "shared" / "data" / name
    if not path.exists():
        pytest.skip("the real tables are not beside this checkout")
    return path


def python(*words, env=None, **keywords):
    """A whole process, which must succeed."""
    done = subprocess.run(
        [sys.executable, *map(str, words)],
        env={**ENVIRONMENT, **(env or {})},
        capture_output=True,
        **keywords,
    )
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    return done


def decode(path):
    """An animated picture's RGB frames, their durations in seconds, and what else it says."""
    frames, durations = [], []
    with Image.open(path) as image:
        info = dict(image.info)
        for frame in ImageSequence.Iterator(image):
            frames.append(np.asarray(frame.convert("RGB")))
            durations.append(frame.info.get("duration", 0) / 1000)
    return frames, durations, info


def psnr(a, b):
    error = np.mean((np.asarray(a, np.float32) - b) ** 2)
    return 10 * np.log10(255**2 / error) if error else np.inf


def contents(folder):
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file()
    }
