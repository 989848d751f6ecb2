"""Whatever happens, files are whole and are ours."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import ENVIRONMENT, QUICK, contents, decode, optional, python

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")


def start(*words, **keywords):
    return subprocess.Popen(
        [sys.executable, "-m", "animate", *words],
        env=ENVIRONMENT,
        stderr=subprocess.PIPE,
        **keywords,
    )


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_in_the_middle_of_a_write(cli, name):
    cli(*QUICK, "--out", "out")
    before = contents("out")
    process = start("--every", "10", "--size", "slide", "--out", "out", start_new_session=True)
    while not list(Path("out").glob(".animate-*/*.gif")):
        assert process.poll() is None
        time.sleep(0.02)
    (os.killpg if name == "SIGINT" else os.kill)(process.pid, getattr(signal, name))
    _, errors = process.communicate(timeout=20)  # the pipe ends only when every worker has
    assert b"Traceback" not in errors
    after = contents("out")
    assert before.items() <= after.items()
    assert name == "SIGKILL" or (process.returncode, after) == (130, before)


@posix
@pytest.mark.parametrize("kind", ["gif", "mp4", "pdf", "pptx"])
def test_a_full_disk(cli, kind):
    import resource

    if kind == "mp4":
        optional("imageio_ffmpeg")
    cli(*QUICK, "--out", "out")
    before = contents("out")
    process = start(
        "--out",
        "out",
        "--format",
        kind,
        "--quiet",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000,) * 2),
    )
    errors = process.communicate()[1].decode()
    assert (process.returncode, errors.count("\n")) == (2, 1) and "Cannot write" in errors, errors
    assert contents("out") == before


def test_an_unwritable_folder_is_refused_before_training(refused, monkeypatch):
    monkeypatch.setattr("animate.training.experiment.plan", None)
    Path("file").touch()
    assert "Cannot write into file" in refused("--out", "file")
    assert "Cannot write into" in refused("--out", "file/below")


@posix
def test_a_read_only_folder():
    Path("locked").mkdir(mode=0o555)
    # The superuser may write anywhere, so that right is given up, once a first job has imported
    # what an ordinary user may not be able to read.
    script = (
        "import os, animate.cli as c\n"
        "c.main(['--iterations', '1', '--scene', 'loss'])\n"
        "if not os.geteuid(): os.seteuid(65534)\n"
        "print(c.main(['--out', 'locked']))"
    )
    done = python("-c", script)
    assert done.stdout.strip() == b"2" and b"Permission denied" in done.stderr


def test_a_folder_in_a_files_place_changes_nothing(refused):
    Path("out/run.npz").mkdir(parents=True)
    assert "a folder has that name" in refused(*QUICK, "--out", "out")
    assert not contents("out")


def test_a_long_training_outlives_a_picture_that_fails(cli, refused, monkeypatch):
    monkeypatch.setattr("animate.publishing.delivery.WORTH_KEEPING", 0)
    message = refused(*QUICK, "--max-size", "1KB", "--out", "out")
    (kept,) = (Path("out", name) for name in contents("out"))
    assert f"give {kept} as" in message and cli(kept)["iterations"] == 40


def test_two_runs_into_one_folder():
    processes = [
        start("--iterations", count, "--every", "10", "--format", "gif,png", "--out", "out")
        for count in ("40", "90")
    ]
    assert [(each.communicate()[1].count(b"Traceback"), each.returncode) for each in processes] == [
        (0, 0)
    ] * 2
    lengths = [
        {len(decode(path)[0]) for path in Path(folder).glob("*.gif")}
        for folder in ("out", "out/earlier/1")
    ]
    assert lengths in ([{5}, {10}], [{10}, {5}])
    assert not list(Path("out").rglob(".animate-*"))


@pytest.mark.parametrize("method", [None, "spawn"])
def test_the_bytes_are_the_same_on_one_core_or_many(monkeypatch, cli, method):
    python("-m", "animate", *QUICK, "--out", "usual")
    monkeypatch.setattr("animate.publishing.workers.start_method", lambda pixels: method)
    cli(*QUICK, "--out", "other")
    assert contents("usual") == contents("other")


def test_a_script_needs_no_main_guard_even_under_spawn():
    Path("script.py").write_text(
        "import multiprocessing, animate\nmultiprocessing.set_start_method('spawn')\n"
        "print(len(animate.publish(iterations=9).files))"
    )
    assert python("script.py").stdout.split() == [b"7"]
