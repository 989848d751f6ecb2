"""The files in released/ were saved by the release that wrote format version 1."""

import json
from pathlib import Path

import numpy as np
import pytest

import animate
from animate.model.comparison import members

FILES = sorted(Path(__file__).with_name("released").glob("1-*.npz"))
ARRAYS = (
    *("x", "y", "grid", "iterations", "fit", "fit_loss", "loss", "loss_iterations", "truth"),
    *("activations", "weights", "bias", "parameters", "parameter_iterations"),
    *("holdout_x", "holdout_y", "holdout_loss", "holdout_iterations"),
)
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)


@each_file
@pytest.mark.parametrize("saved_again", [False, True])
def test_every_attribute_keeps_its_meaning(path, saved_again):
    subject = animate.load(path)
    if saved_again:
        subject.save("run.npz")
        subject = animate.load("run.npz")
    with np.load(path) as npz:
        old = dict(npz)
    entries = json.loads(old["about"].tobytes())["runs"]
    assert old["format_version"] == 1
    assert list(members(subject)) == [entry["label"] for entry in entries]
    for number, (run, entry) in enumerate(zip(members(subject).values(), entries)):
        for name in ARRAYS:
            then, now = old.get(f"{number}.{name}" if number else name), getattr(run, name)
            if then is None:
                assert now is None, name
            else:
                assert now.shape == then.shape and now == pytest.approx(then), name
        assert {name: run.settings.get(name) for name in entry["settings"]} == entry["settings"]


@each_file
def test_it_can_be_drawn(path):
    scene = "fit" if path.stem == "1-function" else "overview"
    assert animate.render(animate.load(path), scene).frame(-1).std() > 0


@pytest.mark.parametrize("name", ["classic", "deep", "dated"])
def test_its_weights_predict(name):
    run = animate.load(FILES[0].with_name(f"1-{name}.npz"))
    assert np.sum((run.predict(run.x) - run.y) ** 2) == pytest.approx(run.fit_loss[-1])


@each_file
def test_a_missing_array_is_refused_by_name(path):
    with np.load(path) as npz:
        np.savez("run.npz", **{key: npz[key] for key in npz if key != "loss_iterations"})
    with pytest.raises(animate.AnimateError, match="loss_iterations is missing"):
        animate.load("run.npz")


def test_files_of_format_version_2_open_whole():
    """If a change to a Run's fields fails this, it needs a new version and an upgrade."""
    folder = Path(__file__).with_name("released")
    classes, recorded = (animate.load(folder / f"2-{name}.npz") for name in ("classes", "recorded"))
    assert list(classes) == ["1", "2"] and classes["2"].classes == (0, 1)
    for run in classes.values():
        assert run.accuracy[-1] == np.mean(run.predict(run.x).argmax(axis=1) == run.y)
    assert recorded.fit[-1] == pytest.approx(recorded.grid**2) and list(recorded.loss) == [3, 1]
