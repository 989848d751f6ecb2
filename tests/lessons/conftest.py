import functools

import pytest

from animate.lessons import find
from animate.progress import silent
from animate.training import experiment


@pytest.fixture(scope="session")
def taught():
    """A lesson's run, trained once for the options given."""

    @functools.cache
    def train(name, **given):
        return experiment.conduct(None, find(name).settings(given), silent)

    return train
