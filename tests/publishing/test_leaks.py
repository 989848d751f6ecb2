"""What is published names no file or folder of the user's."""

import shlex
import shutil
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import ROOT, decode, optional

import animate
from animate.clip.command import command
from animate.clip.options import Playback
from animate.formats import FORMATS
from animate.style.look import Look


def inside(path):
    if path.suffix not in (".pptx", ".npz"):
        return path.read_bytes()
    with zipfile.ZipFile(path) as archive:
        return b"".join(name.encode() + archive.read(name) for name in archive.namelist())


@pytest.mark.parametrize("name", FORMATS)
def test_no_format_names_the_table_the_font_or_a_folder(name):
    if name == "mp4":
        optional("imageio_ffmpeg")
    home = Path("hushdir").resolve()
    home.mkdir()
    (home / "hushplan.csv").write_text("a,b\n1,2\n2,5\n3,4\n")
    font = shutil.copy(
        ROOT / "animate/style/fonts/SourceSansPro-Regular.ttf", home / "hushfont.ttf"
    )
    options = {"iterations": 2, "scene": "fit", "size": "320x180", "format": name, "at": 1}
    files = animate.publish(home / "hushplan.csv", font=font, out=home / "hush", **options).files
    for path in files:
        for encoding in ("utf-8", "utf-16-be"):
            assert "hush".encode(encoding) not in inside(path), path.name


def test_a_snippet_does_not_name_the_folder_that_is_called_after_the_table():
    Path("hushplan.csv").write_text("a,b\n1,2\n2,5\n3,4\n")
    animate.publish("hushplan.csv", iterations=2, scene="fit", for_="zenn")
    snippet = Path("gallery/hushplan/snippet.md").read_text("utf-8")
    assert "](/images/run-" in snippet and "hush" not in snippet


def test_the_kept_command_has_stand_ins_for_the_files():
    Path("plan.csv").write_text("a,b\n1,2\n2,5\n3,4\n")
    animate.publish("plan.csv", iterations=2, scene="fit", font="DejaVu Serif", out=".")
    words = "TABLE --iterations 2 --scene fit --font 'DejaVu Serif'"
    assert animate.made_with("fit.gif") == f"python -m animate {words}"


@pytest.mark.parametrize("name", ["plan.csv", "-plan.csv", "--plan.csv", "plan"])
def test_a_run_saved_with_its_tables_name_does_not_pass_it_on(short, name):
    run = replace(short, about=replace(short.about, arguments=(name, "--seed", "2")))
    said = command(run, "fit", Look(font=r"C:\plan\a"), Playback())
    assert said == "python -m animate TABLE --seed 2 --scene fit --font FONT"


@pytest.mark.parametrize(
    "words",
    [
        ("--lesson", "xor", "--seed", "2", "--iterations", "20", "--at", "7"),
        ("--dataset", "moons", "--iterations", "9", "--note", "3: -a b", "--color", "1=red"),
    ],
)
def test_the_kept_command_makes_the_same_picture_again(cli, words):
    cli(*words, "--scene", "fit", "--size", "320x180", "--out", "first")
    cli(*shlex.split(animate.made_with("first/fit.gif"))[3:], "--out", "again")
    assert np.array_equal(decode("first/fit.gif")[0], decode("again/fit.gif")[0])
