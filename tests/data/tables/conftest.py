from pathlib import Path

import pytest

from animate.data.options import DataOptions
from animate.data.source import gather


@pytest.fixture
def read():
    """Saves text or bytes as a file, and reads it with the given options."""

    def run(text, saved_as="utf-8", **options):
        Path("table.csv").write_bytes(text if isinstance(text, bytes) else text.encode(saved_as))
        return gather("table.csv", DataOptions(**options), None).data

    return run
