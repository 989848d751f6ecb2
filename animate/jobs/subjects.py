"""From what a user gave to a Run or a Comparison."""

import os
from collections.abc import Mapping
from typing import Any

from animate.errors import AnimateError
from animate.files import user_path
from animate.model.comparison import Comparison
from animate.model.run import Run
from animate.progress import silent


def train(source: Any, targets: Any, options: Mapping[str, Any]) -> Run | Comparison:
    from animate.training import experiment

    given = {name: value for name, value in options.items() if value is not None}
    if source is None and not isinstance(given.get("x", ""), str | int):
        source = given.pop("x")
    is_table = source is None or isinstance(source, str | os.PathLike)
    if not is_table and targets is None and not isinstance(given.get("y", ""), str | int):
        targets = given.pop("y")
    if targets is not None:
        if is_table or isinstance(targets, str | int):
            raise AnimateError(
                'Give two columns, as in train(table["a"], table["b"]), or a table and the names '
                'of its columns, as in train("cars.csv", x="a", y="b").'
            )
        source = (source, targets)
    elif source is not None and is_table:
        source = table_path(source, "train()")
    return experiment.conduct(source, given, silent)


def table_path(source: Any, what: str) -> str:
    """As it was typed, but for a ~."""
    return "-" if source == "-" else str(user_path(source, what))


def subject_of(run: Any) -> Run | Comparison:
    if isinstance(run, Run | Comparison):
        return run
    if isinstance(run, Mapping):
        return Comparison(run)
    raise AnimateError(
        f"Give a Run, not a {type(run).__name__}: what train() or load() returns, or recorder.run."
    )
