import json
import os

import pytest
from hypothesis import HealthCheck, settings

import animate
from animate.cli import main

os.environ.setdefault("KERAS_BACKEND", "torch")
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def classic():
    return animate.train()


@pytest.fixture(scope="session")
def short():
    """Seven snapshots, all unlike."""
    return animate.train(iterations=60, every=10)


@pytest.fixture(scope="session")
def held():
    return animate.train(iterations=300, holdout=0.3)


@pytest.fixture(scope="session")
def compared():
    return animate.train(iterations=60, every=10, compare="learning-rate=0.0005,0.002,0.5")


@pytest.fixture
def cli(capsys):
    """Runs the command line, which must succeed, and returns its JSON."""

    def run(*words):
        status = main([*map(str, words), "--json"])
        out, err = capsys.readouterr()
        assert status == 0, err
        return {**json.loads(out), "stderr": err}

    return run


@pytest.fixture
def refused(capsys):
    """Runs the command line, which must refuse, and returns its one message."""

    def run(*words):
        status = main([*map(str, words), "--quiet"])
        out, err = capsys.readouterr()
        assert (status, out, err.count("\n")) == (2, "", 1), err
        return err

    return run
