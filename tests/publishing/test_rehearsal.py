"""Refusals come before the long work."""

import re
from pathlib import Path

import pytest

from animate.clip.options import BYTES
from animate.training.experiment import Plan

LONG = ("--iterations", 1_000_000)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("--max-size", "1KB"), "cannot be made as small"),
        (("--scene", "centres", "--activation", "linear"), "linear"),
        (("--scene", "units", "--hidden", 0), "hidden"),
        (("--title", "\U0001f9ea"), "U+1F9EA"),
        (("--note", "5000: \U0001f9ea"), "U+1F9EA"),
        (("--font", "nowhere.ttf"), "nowhere.ttf"),
        (("--color", "fit=nocolour"), "nocolour"),
        (("--label", "nothing=x"), "nothing"),
        (("--at", 2_000_000), "past the end"),
        (("--at", 5, "--scene", "buildup"), "--at"),
        (("--transparent",), "transparency"),
        (("--note", "5: a", "--format", "svg"), "Add --at 5"),
    ],
)
def test_what_cannot_be_done_is_refused_before_a_long_training(refused, monkeypatch, words, cause):
    monkeypatch.setattr(Plan, "conduct", None)
    assert cause in refused(*LONG, *words)
    assert not list(Path().iterdir())


def test_a_folder_in_a_pictures_place_is_refused_before_a_long_training(refused, monkeypatch):
    monkeypatch.setattr(Plan, "conduct", None)
    Path("gallery/sine/loss.gif").mkdir(parents=True)
    assert "a folder has that name" in refused(*LONG)


@pytest.mark.parametrize(
    "words", [(), ("--dataset", "moons"), ("--scene", "units", "--format", "pdf,html,strip")]
)
def test_the_size_that_a_rehearsal_names_can_be_met_and_none_that_can_is_refused(
    cli, refused, monkeypatch, words
):
    def named():
        message = refused(*words, "--iterations", 600, "--max-size", "1KB")
        return re.search(r"--max-size (\S+)\.$", message)[1]

    exact = named()
    monkeypatch.setattr("animate.jobs.publish.WORTH_REHEARSING", 0)
    rehearsed = named()
    assert BYTES.convert(exact) < BYTES.convert(rehearsed)
    assert cli(*words, "--iterations", 600, "--max-size", exact)["files"]
