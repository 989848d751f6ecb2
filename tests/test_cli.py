import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ENVIRONMENT, QUICK, contents, decode, python

import animate
from animate import jobs
from animate.options import flag


def test_the_main_job_needs_no_display_or_program():
    done = python("-m", "animate", env={"PATH": "", "DISPLAY": ""})
    folder = Path("gallery/sine")
    assert set(contents(folder)) == {
        ".animate.json",
        "run.npz",
        *(f"{scene}.{end}" for scene in ("fit", "loss", "units") for end in ("gif", "png")),
    }
    for path in folder.glob("*.gif"):
        frames = decode(path)[0]
        assert len(frames) >= 31 and frames[0].shape == (450, 800, 3)
    assert not done.stdout and b"193.8 to 1.245" in done.stderr
    assert b"misses the right-hand trough. --lesson tail" in done.stderr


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


@pytest.mark.parametrize(("hidden", "told"), [("0", b"at 0.001"), ("3", b"at up to 0.001")])
def test_a_named_rate_is_an_upper_bound_only_if_it_falls(hidden, told):
    options = ("--function", "2*x", "--learning-rate", "0.001", "--hidden", hidden)
    assert told in python("-m", "animate", *options, *QUICK).stderr


def test_a_saved_run_renders_again_without_training(cli, monkeypatch):
    cli(*QUICK, "--title", "New", "--out", "direct")
    cli(*QUICK)
    monkeypatch.setattr("animate.training.experiment.plan", None)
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
    assert all(flag(name) in text for group in jobs.GROUPS for name in group.names())
    assert "\ntraining:" in text and "examples:" in text and b"matplotlib" not in done.stderr
    assert python("-m", "animate", "--version").stdout.split() == [
        b"animate",
        animate.__version__.encode(),
    ]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--hiden 3", "Did you mean --hidden"),
        ("--hidden 1001", "to 1,000"),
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
        ("--function 1e-200 --noise 0", "units"),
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
    monkeypatch.setattr("animate.training.experiment.Plan.conduct", None)
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    assert "pip install imageio-ffmpeg" in refused("--format", "mp4")
    Path("a.csv").write_text("a,\U0001f9ea\n1,2\n3,4\n", "utf-8")
    assert "U+1F9EA" in refused("a.csv", "--iterations", 1_000_000)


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


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_utf8():
    name = os.fsdecode(b"caf\xe9.csv")
    Path(name).write_text("a,b\n1,2\n2,5\n3,4\n")
    done = python("-m", "animate", name, *QUICK, "--for", "zenn", "--scene", "fit", "--json")
    assert all(Path(each).is_file() for each in json.loads(done.stdout)["files"])
    python("-m", "animate", name, *QUICK, "--for", "zenn", "--scene", "fit", "--out", name[:-4])
    assert "/images/caf%E9/fit.gif" in Path(name[:-4], "snippet.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "status"), [(("--json", *QUICK), 0), (("--help",), 0), (("--hiden",), 2)]
)
def test_closed_pipes_change_nothing(words, status):
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "animate", *words]
    done = subprocess.run(command, env=ENVIRONMENT, stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == status
    assert Path("gallery/sine/fit.gif").exists() == ("--json" in words)


def test_a_classifiers_facts(cli):
    told = cli("--dataset", "moons", "--holdout", 0.2, *QUICK, "--scene", "loss")
    run = animate.load("gallery/moons/run.npz")
    assert (told["task"], told["classes"], told["x"]) == ("classify", [0, 1], ["x1", "x2"])
    right = run.predict(run.x).argmax(axis=1) == run.y
    assert told["accuracy"] == right.mean() and told["holdout_loss"] == run.holdout_loss[-1]
    assert f"accuracy {right.mean():.0%}" in told["stderr"] and "held-out loss" in told["stderr"]


def test_the_summary_says_what_was_chosen(cli):
    Path("a.csv").write_text(
        "dose,y\n" + "".join(f"1e{n / 4:.0f},{n % 5 + n}\n" for n in range(30))
    )
    told = cli("a.csv", "--iterations", 200, "--scene", "loss")
    assert told["xscale"] == "log" and "log" in told["stderr"]
    assert told["l2"] > 0 and f"decay of {told['l2']:.2g}" in told["stderr"]
    assert (
        all(each in told["stderr"] for each in told["remarks"]) and "trough" not in told["stderr"]
    )


def test_a_classic_run_that_finds_the_trough_is_not_said_to_miss_it(cli):
    assert "trough" not in cli("--init", "spread", "--scene", "loss")["stderr"]


def test_a_closed_standard_input(refused, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "closed" in refused("-")
