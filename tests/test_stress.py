"""Any options, on any task, end in right files or in one clear message."""

import csv
import json
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pypdfium2
from helpers import AWKWARD, decode
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import animate
from animate.cli import main
from animate.formats import FORMATS
from animate.scenes import SCENES

DATA = [
    [],
    *(["--dataset", name] for name in ("moons", "circles", "xor", "spiral", "blobs")),
    *(["--function", each] for each in ("0", "step", "1/x", "exp(x*30)", "1e90*x", "x1*x2")),
    ["table.csv", "--x", "a", "--y", "c"],
    ["table.csv", "--x", "a", "--y", "kind"],
    ["table.csv", "--x", "a,b", "--y", "kind"],
    ["table.csv", "--x", "a,b", "--y", "ten"],
    ["table.csv", "--x", "a,b", "--y", "c"],
    ["table.csv", "--x", "a,b,c", "--y", "kind"],
    ["table.csv", "--x", "a,b,day", "--y", "c"],
    ["table.csv", "--x", "day", "--y", "c", "--where", "ten=3"],
    ["table.csv", "--x", "wide", "--y", "c"],
    ["table.csv", "--x", "wide,day", "--y", "kind"],
]

VALUES = {
    "samples": ["2", "5", "2500"],
    "noise": ["0", "1e9", "1e-200"],
    "task": ["classify", "regress"],
    "xscale": ["log", "linear"],
    "holdout": ["0.01", "0.5", "0.9"],
    "beyond": ["10"],
    "hidden": ["0", "1", "2,1", "300", "3,3,3"],
    "activation": ["relu", "linear", "gaussian", "sine"],
    "optimizer": ["sgd", "rmsprop"],
    "learning-rate": ["1e-300", "0.3", "1e300"],
    "init": ["equal", "normal"],
    "gradient": ["shared-bias"],
    "batch": ["1", "7"],
    "l2": ["1e300", "0", "auto"],
    "every": ["1", "1000"],
    "pace": ["change"],
    "snapshots": ["2", "9"],
    "compare": [
        "hidden=0,[2,2]",
        "learning-rate=0.001,1e9",
        "optimizer=sgd,adam,rmsprop",
        "seed=1,2,3,4,5,6",
        "function=x,x1*x2",
        "dataset=moons,blobs",
        "holdout=0,0.5",
    ],
    "at": ["0", "1", "0,2"],
    "note": ["1: " + AWKWARD, "0: " + "長" * 200, "1:"],
    "label": ["data=" + "W" * 200, "iteration=", "0=none"],
    "color": ["fit=white", "1=#123", "background=black"],
    "font": ["DejaVu Serif"],
    "theme": ["dark"],
    "lang": ["ja"],
    "title": ["", "\n", "W" * 200, "\\{}%", "مرحبا"],
    "xlabel": ["", "長" * 200],
    "ylabel": ["y" * 200],
    "hold": ["0", "60"],
    "fps": ["0.1", "60"],
    "max-size": ["20KB"],
}
OPTIONS = [
    *([f"--{name}={value}"] for name, values in VALUES.items() for value in values),
    *([axis, *ends] for axis in ("--xlim", "--ylim") for ends in (("-1", "1"), ("1e6", "1e9"))),
    ["--transparent"],
]


def write_table():
    random = np.random.default_rng(0)
    with Path("table.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["a", "b", "c", "wide", "day", "kind", "ten"])
        for row, (a, b, c) in enumerate(random.normal(size=(40, 3))):
            day, kind = np.datetime64("2024-01-01") + 9 * row, ("=A", "b ", "種")[row % 3]
            writer.writerow([a, 1e6 * b, c, 10 ** (row / 6), day, kind, row % 10])


def check(path):
    """That a file opens as what its suffix says."""
    if path.suffix in (".gif", ".png", ".webp", ".apng"):
        assert decode(path)[0]
    elif path.suffix == ".pdf":
        assert [page.render() for page in pypdfium2.PdfDocument(path)]
    elif path.suffix == ".svg":
        assert ElementTree.parse(path).getroot().tag.endswith(
            "svg"
        ) and "nan" not in path.read_text("utf-8").split('"')
    elif path.suffix == ".csv":
        rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
        assert len(rows) > 1 and len({len(row) for row in rows}) == 1
        assert not any(cell.startswith("=") for row in rows for cell in row)
    elif path.suffix == ".pptx":
        assert zipfile.ZipFile(path).testzip() is None
    elif path.suffix == ".npz":
        animate.load(path)
    else:
        assert path.stat().st_size


def no_constant(name):
    raise AssertionError(f"{name} is not JSON")


@settings(max_examples=80)
@given(
    data=st.sampled_from(DATA),
    options=st.lists(st.sampled_from(OPTIONS), max_size=3),
    iterations=st.sampled_from(["2", "1", "7"]),
    scene=st.sampled_from(list(SCENES)),
    size=st.sampled_from(["320x180", "100x100", "100x700", "701x101", "phone"]),
    kind=st.sampled_from([name for name in FORMATS if name != "mp4"]),
)
def test_any_options_end_in_files_or_a_message(
    capsys, data, options, iterations, scene, size, kind
):
    write_table()
    shutil.rmtree("out", ignore_errors=True)
    if scene in ("neuron", "backprop", "story") and kind not in ("csv", "strip"):
        kind = "svg"  # a thousand frames would take long
    words = [*data, *(word for each in options for word in each), "--iterations", iterations]
    words += ["--scene", scene, "--size", "320x180" if kind == "pptx" else size, "--format", kind]
    status = main([*words, "--out", "out", "--json", "--quiet"])
    out, err = capsys.readouterr()
    if status:
        assert status == 2 and err.startswith("animate: ") and err.count("\n") == 1
        assert not Path("out").exists()
        return
    for name in json.loads(out, parse_constant=no_constant)["files"]:
        check(Path(name))
    assert np.ptp(Image.open(f"out/{scene}.png").convert("LA")) > 30
