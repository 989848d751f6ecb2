import json
import sys
from pathlib import Path

import numpy as np
import pytest
from helpers import QUICK, contents, decode, python
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import animate
from animate import api
from animate.cli import main
from animate.formats import FORMATS
from animate.options import flag
from animate.scenes import SCENES


def test_the_main_job_needs_no_display_or_program():
    done = python("-m", "animate", env={"PATH": "", "DISPLAY": ""})
    folder = Path("gallery/sine")
    assert set(contents(folder)) == {
        "run.npz",
        *(f"{scene}.{end}" for scene in ("fit", "loss", "units") for end in ("gif", "png")),
    }
    for path in folder.glob("*.gif"):
        assert np.shape(decode(path)[0]) == (31, 450, 800, 3)
    assert not done.stdout and b"193.8 to 1.245" in done.stderr


def test_a_table_from_standard_input():
    done = python("-m", "animate", "-", "--json", "--quiet", *QUICK, input=b"t;v\n1;2,5\n2;\n3;4\n")
    told = json.loads(done.stdout)
    assert [told[key] for key in ("rows", "skipped", "x", "y")] == [
        2,
        1,
        "t",
        "v",
    ] and not done.stderr
    assert all(Path(each).is_file() for each in told["files"])


def test_a_saved_run_renders_again_without_training(cli, monkeypatch):
    cli(*QUICK, "--title", "New", "--out", "direct")
    cli(*QUICK)
    monkeypatch.setattr("animate.training.experiment.conduct", None)
    cli("gallery/sine/run.npz", "--title", "New")
    assert contents("gallery/run") == contents("direct")


def test_the_command_line_and_python_agree(cli, short):
    cli("--iterations", 60, "--every", 10, "--scene", "units", "--theme", "dark", "--out", ".")
    assert (
        animate.render(short, "units", theme="dark").save("a.gif").read_bytes()
        == Path("units.gif").read_bytes()
    )


def test_values_may_start_with_a_minus(cli):
    cli(*QUICK, "--function", "-x**2", "--range", "-1e-1", "-.05", "--scene", "fit")
    assert animate.load("gallery/sine/run.npz").truth[[0, -1]] == pytest.approx([-0.01, -0.0025])


def test_help_is_grouped_and_waits_for_no_drawing_library():
    done = python("-X", "importtime", "-m", "animate", "--help")
    text = done.stdout.decode()
    assert all(flag(name) in text for group in api.GROUPS for name in group.names())
    assert "\ntraining:" in text and "examples:" in text and b"matplotlib" not in done.stderr
    assert python("-m", "animate", "--version").stdout.split() == [
        b"animate",
        animate.__version__.encode(),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--hiden 3", "Did you mean --hidden"),
        ("--hidden 0", "from 1 to 1,000"),
        ("--activation rellu", "Did you mean relu"),
        ("--scene fit,unit", "--scene takes"),
        ("--size 9000x9000", "4,096"),
        ("--fps nan", "--fps takes"),
        ("--iterations 1e9", "2,000,000"),
        ("--iterations 100000 --every 1", "--every 20 or more"),
        ("--hidden 1000,1000 --iterations 1000000", "limit of work"),
        ("--samples 3000000", "2,000,000"),
        ("--max-size big", "500KB"),
        ("--compare colour=a,b", "cannot vary"),
        ("--compare seed=1,2,3,4,5,6,7", "2 to 6"),
        ("--lesson width --compare seed=1,2", "sets --compare itself"),
        ("--function 1e-200 --noise 0", "Change the units"),
        ("--x a", "is for a table"),
        ("nowhere.csv", "No such file"),
        ("run.npz --hidden 3", "already trained"),
        ("--learning-rate 5", "diverged at iteration"),
        ("--activation linear --scene centres", "linear units never do"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(refused, words, cause):
    assert cause in refused(*words.split())
    assert not list(Path().iterdir())


def test_a_missing_encoder_or_glyph_is_named_before_training(refused, monkeypatch):
    monkeypatch.setattr("animate.training.trainer.Trainer.record", None)
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    assert "pip install imageio-ffmpeg" in refused("--format", "mp4")
    Path("a.csv").write_text("a,\U0001f9ea\n1,2\n3,4\n", "utf-8")
    assert "U+1F9EA" in refused("a.csv")


def test_a_hostile_matplotlibrc_changes_nothing():
    python("-m", "animate", *QUICK, "--format", "gif,pdf", "--out", "plain")
    Path("matplotlibrc").write_text(
        "backend: qtagg\nsavefig.bbox: tight\nfigure.dpi: 7\ntext.usetex: True\n"
        "font.size: 40\npath.sketch: 5, 50, 5\n"
        "path.simplify_threshold: 1\nagg.path.chunksize: 101\n"
        "lines.antialiased: False\npath.snap: False\ntext.hinting_factor: 2\n"
    )
    python("-m", "animate", *QUICK, "--format", "gif,pdf", "--out", "hostile")
    assert contents("plain") == contents("hostile")


def test_japanese_paths_on_a_console_that_is_not_utf8():
    Path("気温 2020.csv").write_text("日,気温\n1,2\n2,5\n3,4\n", "utf-8")
    done = python(
        "-m", "animate", "気温 2020.csv", *QUICK, "--json", env={"PYTHONIOENCODING": "ascii"}
    )
    assert json.loads(done.stdout)["y"] == "気温" and Path("gallery/気温 2020/fit.gif").is_file()


VALUES = {
    "function": ["0", "step", "1/x", "exp(x*30)", "x*1e-30", "1e90*x"],
    "samples": ["2", "3", "2500"],
    "noise": ["0", "1e9", "1e-200", "1e200"],
    "holdout": ["0.01", "0.5", "0.9"],
    "beyond": ["10"],
    "hidden": ["1", "2,1", "300", "3,3,3"],
    "activation": ["relu", "linear", "gaussian", "sine"],
    "optimizer": ["sgd", "rmsprop"],
    "learning-rate": ["1e-300", "0.3", "1e300"],
    "init": ["equal", "normal"],
    "gradient": ["shared-bias"],
    "batch": ["1", "7"],
    "l2": ["1e300", "1"],
    "every": ["1", "1000"],
    "pace": ["change"],
    "snapshots": ["2", "9"],
    "compare": [
        "hidden=1,[2,2]",
        "learning-rate=0.001,1e9",
        "iterations=1,5",
        "function=x,min(x,1)",
        "holdout=0,0.5",
        "beyond=0,1",
    ],
    "lang": ["ja"],
    "title": ["", " ", "\n", "W" * 200, "\\{}%"],
    "xlabel": ["", "長" * 200],
    "ylabel": ["y" * 200],
    "fps": ["0.1", "60"],
    "hold": ["0", "60"],
    "max-size": ["9KB"],
}


@settings(max_examples=120)
@given(
    options=st.lists(
        st.sampled_from(
            [f"--{name}={value}" for name, values in VALUES.items() for value in values]
        ),
        max_size=5,
    ),
    iterations=st.sampled_from(["1", "2", "7"]),
    scene=st.sampled_from(list(SCENES)),
    size=st.sampled_from(["100x100", "100x700", "701x101", "320x180"]),
    kind=st.sampled_from([name for name in FORMATS if name not in ("mp4", "pptx")]),
)
def test_any_options_end_in_a_picture_or_a_message(capsys, options, iterations, scene, size, kind):
    words = [] if any("iterations" in each for each in options) else ["--iterations", iterations]
    status = main(
        [*words, *options, "--scene", scene, "--size", size, "--format", kind, "--json", "--quiet"]
    )
    out, err = capsys.readouterr()
    if status:
        assert status == 2 and err.startswith("animate: ") and err.count("\n") == 1
    else:
        told = json.loads(out)
        assert np.isfinite(told["final_loss"]) and all(
            Path(each).stat().st_size for each in told["files"]
        )
        assert np.ptp(Image.open(f"gallery/sine/{scene}.png").convert("L")) > 30
