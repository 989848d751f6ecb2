"""A run's numbers for a spreadsheet, in the data's own units: the loss, the fit and the weights.

A comparison's runs stand under each other, with their label in the first column.
"""

import csv
import functools
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from animate.arrays import Floats
from animate.model.comparison import Comparison, members
from animate.model.data import Variable
from animate.model.run import Run

Column = tuple[str, Sequence[Any]]  # its heading, and its cells

_FORMULA = re.compile(r"\s*[-=+@－＝＋＠]|[\t\r\n]")
_OUTPUT = "output"


class Table(NamedTuple):
    subject: Run | Comparison
    columns: Callable[[Run], list[Column]]


def tables(subject: Run | Comparison, iterations: Sequence[int] = ()) -> dict[str, Table]:
    """By file name. The fit is given at `iterations` as well as at the end."""
    found = {
        "loss.csv": Table(subject, _loss),
        "fit.csv": Table(subject, functools.partial(_fit, iterations=iterations)),
    }
    if any(run.history for run in members(subject).values()):
        found["weights.csv"] = Table(subject, _weights)
    return found


def write(table: Table, path: Path) -> None:
    blocks = [_keyed(label, table.columns(run)) for label, run in members(table.subject).items()]
    keys = list(dict.fromkeys(key for block in blocks for key in block))
    with path.open("w", encoding=_encoding(table.subject), newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_cell(heading) for heading, _ in keys)
        for block in filter(None, blocks):
            blank = [None] * len(next(iter(block.values())))
            writer.writerows(zip(*(map(_cell, block.get(key, blank)) for key in keys)))


def _keyed(label: str, columns: list[Column]) -> dict[tuple[str, int], Sequence[Any]]:
    """By heading, and by how many before it have that heading: a user's may be one of ours."""
    if label and columns:
        columns = [("run", [_number_or_text(label)] * len(columns[0][1])), *columns]
    keyed, seen = {}, Counter[str]()
    for heading, cells in columns:
        keyed[heading, seen[heading]] = cells
        seen[heading] += 1
    return keyed


def _number_or_text(label: str) -> Any:
    return float(label) if re.fullmatch(r"-\d+(\.\d+)?", label) else label


def _encoding(subject: Run | Comparison) -> str:
    """Excel takes a file for UTF-8 only if it starts with a mark, which other readers trip over."""
    words = [
        repr([label, run.data.inputs, run.data.output, run.classes])
        for label, run in members(subject).items()
    ]
    return "utf-8" if "".join(words).isascii() else "utf-8-sig"


def _cell(value: Any) -> Any:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, str) and _FORMULA.match(value):
        return "'" + value
    return value


def _loss(run: Run) -> list[Column]:
    training, held_out, own = run.loss_tracks
    series = {"loss": (training.iterations, training.values)}
    if held_out:
        heading = "held-out loss" if own else "held-out loss (scaled to the training rows)"
        series[heading] = held_out.iterations, held_out.values
    if run.scores.accuracy is not None:
        series["accuracy"] = run.shown, run.scores.accuracy
    if run.scores.holdout_accuracy is not None:
        series["held-out accuracy"] = run.shown, run.scores.holdout_accuracy
    iterations = functools.reduce(np.union1d, (at for at, _ in series.values()))
    columns: list[Column] = [("iteration", iterations.tolist())]
    for heading, (at, values) in series.items():
        cells = np.full(len(iterations), np.nan)
        cells[iterations.searchsorted(at)] = values
        columns.append((heading, cells.tolist()))
    return columns


def _fit(run: Run, iterations: Sequence[int]) -> list[Column]:
    """With one input, along the drawn curve. With more, at the rows of the data."""
    states = {"": run.state(), **{f" at {at}": run.state(run.latest(at)) for at in iterations}}
    known: list[Column]
    if len(run.data.inputs) == 1:
        x, known = run.grid[:, None], []
        outputs = {when: state.grid for when, state in states.items()}
    else:
        x, known = _rows(run)
        outputs = {
            when: state.outputs(x)
            if run.history
            else np.vstack([state.points, state.holdout_points])
            for when, state in states.items()
        }
    columns = [each for pair in zip(run.data.inputs, x.T) for each in _input(*pair)] + known
    for when, raw in outputs.items():
        columns += _predictions(run, raw, when)
    if run.truth is not None and len(run.data.inputs) == 1:
        columns.append(("true curve", run.truth.tolist()))
    return columns


def _rows(run: Run) -> tuple[Floats, list[Column]]:
    """All the rows, or without the weights those at which the model's outputs were kept."""
    data = run.data
    x, y = (data.x, data.y) if run.history else (data.x[run.marked], data.y[run.marked])
    training = len(y)
    if data.holdout_x is not None and data.holdout_y is not None:
        kept = slice(None) if run.history else run.holdout_marked
        x, y = np.vstack([x, data.holdout_x[kept]]), np.append(y, data.holdout_y[kept])
    columns = [(data.output.name, _labels(run, y) if run.classes else y.tolist())]
    if len(y) > training:
        columns.append(("held out", (np.arange(len(y)) >= training).astype(int).tolist()))
    return x, columns


def _input(variable: Variable, values: Floats) -> Iterator[Column]:
    """The input as it was given, and as the weights take it if that differs."""
    if variable.dates:
        yield variable.name, [_date(days) for days in values.tolist()]
    else:
        yield variable.name, values.tolist()
    if variable.dates or variable.scale == "log":
        taken = np.log10(values) if variable.scale == "log" else values
        yield _as_taken(variable), taken.tolist()


def _as_taken(variable: Variable) -> str:
    name = f"{variable.name} (days since 1970-01-01)" if variable.dates else variable.name
    return f"log10 of {name}" if variable.scale == "log" else name


def _date(days: float) -> str | None:
    try:
        return str(datetime(1970, 1, 1) + timedelta(seconds=round(days * 86_400)))
    except OverflowError:  # --beyond can lead out of the calendar
        return None


def _predictions(run: Run, outputs: Floats, when: str) -> list[Column]:
    read = run.task.read(outputs)
    if run.classes is None:
        return [(f"fit{when}", read.tolist())]
    chances = [(f"P({label}){when}", each.tolist()) for label, each in zip(run.classes, read.T)]
    return [(f"fit{when}", _labels(run, read.argmax(axis=1))), *chances]


def _labels(run: Run, positions: Any) -> list[Any]:
    assert run.classes
    return [run.classes[int(each)] for each in positions]


def _weights(run: Run) -> list[Column]:
    """A row for each unit, with its weights in, and for the last hidden layer its weights out."""
    network = run.state().network
    if network is None:
        return []
    *hidden, last = network.layers
    outputs = [run.data.output.name] if run.classes is None else run.classes[-run.task.outputs :]
    layers = [*range(1, len(hidden) + 1), _OUTPUT]
    units = [*(range(1, len(each.biases) + 1) for each in hidden), outputs]
    activations = [each.activation for each in network.layers]
    if run.classes and last.activation == "linear":
        activations[-1] = "sigmoid" if len(run.classes) == 2 else "softmax"
    counts = [len(each) for each in units]

    def repeated(values: Sequence[Any]) -> list[Any]:
        return [value for value, count in zip(values, counts) for _ in range(count)]

    def spread(weights: dict[int, Floats]) -> list[float]:
        """A column, from the cells of some of the layers."""
        parts = [weights.get(at, np.full(count, np.nan)) for at, count in enumerate(counts)]
        return np.concatenate(parts).tolist()

    columns: list[Column] = [
        ("layer", repeated(layers)),
        ("unit", [unit for each in units for unit in each]),
        ("activation", repeated(activations)),
        ("bias", spread({at: each.biases for at, each in enumerate(network.layers)})),
    ]
    for variable, weights in zip(run.data.inputs, network.layers[0].weights):
        columns.append((f"weight from {_as_taken(variable)}", spread({0: weights})))
    for unit in range(max((len(each.weights) for each in hidden[1:]), default=0)):
        deeper = enumerate(hidden[1:], 1)
        into = {at: each.weights[unit] for at, each in deeper if unit < len(each.weights)}
        columns.append((f"weight from unit {unit + 1}", spread(into)))
    if hidden:
        for output, weights in zip(outputs, last.weights.T):
            columns.append((f"weight to {output}", spread({len(hidden) - 1: weights})))
    return columns
