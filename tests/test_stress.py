"""Any options, on any task, end in right files or in one clear message."""

import csv
import io
import json
import re
import shutil
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pptx
import pypdfium2
import pytest
from helpers import AWKWARD, decode, psnr
from hypothesis import given, note, settings
from hypothesis import strategies as st
from PIL import Image

import animate
from animate.cli import main
from animate.formats import FORMATS
from animate.model.comparison import members
from animate.publishing.destinations import DESTINATIONS
from animate.scenes import SCENES

TABLE = "merger_plan.csv"
DATA = [
    [],
    *(["--dataset", name] for name in ("moons", "circles", "xor", "spiral", "blobs")),
    *(["--function", each] for each in ("0", "step", "sqrt(x)", "exp(x*30)", "1e90*x", "x1*x2")),
    [TABLE, "--x", "a", "--y", "c"],
    [TABLE, "--x", "a", "--y", "kind"],
    [TABLE, "--x", "a,b", "--y", "kind"],
    [TABLE, "--x", "a,b", "--y", "ten"],
    [TABLE, "--x", "a,b", "--y", "c"],
    [TABLE, "--x", "a,b,c", "--y", "kind"],
    [TABLE, "--x", "a,b,day", "--y", "c"],
    [TABLE, "--x", "day", "--y", "c", "--where", "ten=3"],
    [TABLE, "--x", "wide", "--y", "c"],
    [TABLE, "--x", "wide,day", "--y", "kind"],
    [TABLE, "--x", "a,b", "--y", "passed"],
    [TABLE, "--x", "a", "--y", "passed"],
    [TABLE, "--x", "all", "--y", "ten"],
]

MADE_UP = [  # these have no meaning for a table
    *([f"--samples={count}"] for count in (2, 5, 2500)),
    *([f"--noise={size}"] for size in ("0", "1e9", "1e-200")),
    ["--compare=function=x,x1*x2"],
    ["--compare=dataset=moons,blobs"],
]

VALUES = {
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
        "holdout=0,0.5",
    ],
    "at": ["0", "1", "0,2"],
    "note": ["1: " + AWKWARD, "0: " + "長" * 200, "1:"],
    "label": ["data=" + "W" * 200, "iteration=", "0=none"],
    "color": ["fit=white", "1=#123", "background=black"],
    "font": ["DejaVu Serif"],
    "theme": ["dark"],
    "lang": ["ja", "JA"],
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
    *(["--for", name] for name in DESTINATIONS),
    ["--transparent"],
    ["--once"],
]


def write_table():
    """Its labels are as people type them."""
    random = np.random.default_rng(0)
    kinds, answers = ("=A", "b ", "種", " =A", "B", "種"), ("TRUE", "0", "1", "false", "True ")
    with Path(TABLE).open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["a", "b", "c", "wide", "day", "kind", "ten", "passed"])
        for row, (a, b, c) in enumerate(random.normal(size=(40, 3))):
            numbers = [a, 1e6 * b, c, 10 ** (row / 6), np.datetime64("2024-01-01") + 9 * row]
            writer.writerow([*numbers, kinds[row % 6], row % 10, answers[row % 5]])


def check_file(path):
    """That it opens as what its suffix says."""
    if path.suffix in (".gif", ".png", ".webp", ".apng"):
        assert decode(path)[0]
    elif path.suffix == ".pdf":
        assert [page.render() for page in pypdfium2.PdfDocument(path)]
    elif path.suffix == ".svg":
        assert ElementTree.parse(path).getroot().tag.endswith("svg")
        assert not re.search(r"[ \",ML](nan|inf)[ \",]", path.read_text("utf-8"))
    elif path.suffix == ".csv":
        rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
        assert len(rows) > 1 and len({len(row) for row in rows}) == 1
        assert not any(cell.startswith("=") for row in rows for cell in row)
    elif path.suffix == ".pptx":
        assert all(slide.shapes.title.text for slide in pptx.Presentation(path).slides)
    assert path.stat().st_size
    assert path.suffix == ".npz" or b"merger_plan" not in path.read_bytes()


def check_poster(poster):
    """It is not blank, and an animation of its size ends on it."""
    assert np.ptp(Image.open(poster).convert("LA")) > 30
    (still,), _, _ = decode(poster)
    for suffix in (".gif", ".apng", ".webp"):
        if poster.with_suffix(suffix).exists() and still[0, 0].any():  # else it may be clear
            last = decode(poster.with_suffix(suffix))[0][-1]
            assert last.shape != still.shape or psnr(last, still) > 25


def check_facts(told):
    """The figures that were told are those of the saved model, worked out afresh."""
    run = next(iter(members(animate.load("out/run.npz")).values()))
    predicted = run.predict(run.x)
    assert told["rows"] - told["held_out"] == len(run.y)
    if run.classes is None:
        loss = np.sum((predicted - run.y) ** 2)
        assert told["final_loss"] == pytest.approx(loss, rel=1e-4, abs=1e-9 * np.sum(run.y**2))
    else:
        assert told["classes"] == list(run.classes)
        assert told["accuracy"] == pytest.approx(np.mean(predicted.argmax(axis=1) == run.y))


def no_constant(name):
    raise AssertionError(f"{name} is not JSON")


def attempt(words):
    """Runs a command and checks its outcome. Returns the message, if it was refused."""
    write_table()
    shutil.rmtree("out", ignore_errors=True)
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = main([*words, "--out", "out", "--json", "--quiet"])
    message = err.getvalue()
    if status:
        assert status == 2 and message.startswith("animate: ") and message.count("\n") == 1
        assert not Path("out").exists()
        return message
    told = json.loads(out.getvalue(), parse_constant=no_constant)
    assert message.splitlines() == told["notes"]
    for name in told["files"]:
        check_file(Path(name))
    check_poster(Path("out", words[words.index("--scene") + 1] + ".png"))
    check_facts(told)
    return None


def command(one_of):
    """`one_of` picks an item from a list."""
    words = list(one_of(DATA))
    options = OPTIONS if TABLE in words else OPTIONS + MADE_UP
    for _ in range(one_of([1, 2, 0, 3])):
        words += one_of(options)
    scene, kind = one_of(list(SCENES)), one_of(list(FORMATS))
    size = one_of(["320x180", "100x100", "100x700", "701x101", "phone"])
    if "--for" in words:
        kind = DESTINATIONS[words[words.index("--for") + 1]].formats[0]
    if scene in ("neuron", "backprop", "story") and kind not in ("csv", "strip"):
        kind = "svg"  # a thousand frames would take long
    if kind == "pptx":
        size = "320x180"
    words += ["--iterations", one_of(["2", "1", "7", "40"]), "--scene", scene]
    return [*words, "--size", size, "--format", kind]


@settings(max_examples=60)
@given(st.data())
def test_any_options_end_in_right_files_or_a_message(data):
    words = command(lambda items: data.draw(st.sampled_from(items)))
    note(words)
    attempt(words)


@settings(max_examples=20)
@given(
    inputs=st.sampled_from([1, 2, 5]),
    classes=st.booleans(),
    own_loss=st.booleans(),
    held=st.booleans(),
    scene=st.sampled_from(["fit", "loss", "overview", "units", "story"]),
    kind=st.sampled_from(["gif", "svg", "csv", "html", "pptx"]),
)
def test_any_recording_ends_in_right_files_or_a_message(
    inputs, classes, own_loss, held, scene, kind
):
    x, weight = np.random.default_rng(0).normal(size=(20, inputs)), np.ones(1)
    y = np.where(x[:, 0] > 0, "yes", "no") if classes else x[:, 0]

    def model(points):
        return 1 / (1 + np.exp(-weight * np.reshape(points, (-1, inputs))[:, 0] ** 3))

    recorder = animate.Recorder(x, y, model, validation=(x[:6] + 0.1, y[:6]) if held else None)
    for loss in (3.0, np.nan, 1.0):
        weight += 1
        recorder.step(loss if own_loss else None)
    try:
        files = animate.publish(recorder.run, scene=scene, format=kind, size="320x180").files
    except animate.AnimateError:
        assert scene in ("overview", "units", "story")  # these need to see inside the model
        return
    for path in files:
        check_file(path)


@pytest.mark.parametrize(("column", "classes"), [("passed", 2), ("kind", 3)])
def test_labels_that_differ_only_in_how_they_were_typed_are_one_class(cli, column, classes):
    write_table()
    told = cli(TABLE, "--x", "a,b", "--y", column, "--iterations", 1, "--scene", "loss")
    assert len(told["classes"]) == classes and told["rows"] == 40
