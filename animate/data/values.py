"""Columns that have been read, from a table or from arrays, and how they become Data."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.data import Data, Variable

TASKS = ("classify", "regress")

_BLOCK = 4_096  # rows
# A terminal's colour codes, and the control characters that are not spaces.
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]")


@dataclass(frozen=True, eq=False)
class Values:
    """One column."""

    variable: Variable
    numbers: Floats  # (N,), NaN where a value is missing
    labels: tuple[Any, ...] | None = None  # if given, each number is a position in it
    remarks: tuple[str, ...] = ()  # how it was read


def assemble(inputs: Sequence[Values], output: Values, task: str | None, held: int = 0) -> Data:
    """The rows that lack no value. The last `held` of the given rows are held out."""
    complete = np.isfinite(output.numbers)
    for each in inputs:
        complete &= np.isfinite(each.numbers)
    x = np.empty((int(complete.sum()), len(inputs)))
    filled = 0
    for start in range(0, len(complete), _BLOCK):  # in blocks, which stay in the processor's cache
        rows = slice(start, start + _BLOCK)
        block = np.column_stack([each.numbers[rows] for each in inputs])[complete[rows]]
        x[filled : filled + len(block)] = block
        filled += len(block)
    output = _for_task(replace(output, numbers=output.numbers[complete]), len(inputs), task)
    y, count = output.numbers, int(complete[: len(complete) - held].sum())
    return Data(
        x[:count],
        y[:count],
        tuple(each.variable for each in inputs),
        output.variable,
        output.labels,
        holdout_x=x[count:] if count < len(x) else None,
        holdout_y=y[count:] if count < len(x) else None,
        skipped=len(complete) - len(x),
        remarks=tuple(remark for each in (*inputs, output) for remark in each.remarks),
    )


def shorten(name: str) -> str:
    """A name or a label as a picture can show it: one line of plain text, and not too long."""
    name = " ".join(_UNSEEN.sub("", name).split())
    return name if len(name) <= limits.TEXT else name[: limits.TEXT - 1] + "…"


def are_few(distinct: int, rows: int) -> bool:
    """Whether so many different values look like classes: each comes back."""
    return 2 <= distinct <= min(limits.CLASSES, rows // 2)


def _for_task(output: Values, inputs: int, task: str | None) -> Values:
    """The output as classes or as numbers. Where no task was named, a remark tells the choice."""
    name = repr(output.variable.name)
    if output.labels is not None:
        present, positions = np.unique(output.numbers, return_inverse=True)
        labels = tuple(output.labels[int(each)] for each in present)
        remark = f"Task: classify, since {name} holds labels."
    else:
        distinct, positions = np.unique(output.numbers, return_inverse=True)
        whole = bool(np.all(distinct % 1 == 0))
        few = whole and are_few(len(distinct), len(positions))
        if task == "regress" or (task is None and not few and inputs == 1):
            return output
        if task is None and not (few and inputs > 1):
            hint = " Add --task classify if they are classes." if few else ""
            remark = f"Task: regress, since {name} holds numbers.{hint}"
            return replace(output, remarks=(*output.remarks, remark))
        labels = tuple(map(int if whole else float, distinct))
        remark = (
            f"Task: classify, since {name} holds only {len(labels)} whole numbers. "
            "Add --task regress to predict it as a number."
        )
    if task == "regress":
        return Values(output.variable, _as_numbers(labels, name)[positions], None, output.remarks)
    remarks = output.remarks if task else (*output.remarks, remark)
    return Values(output.variable, positions.astype(np.float64), labels, remarks)


def _as_numbers(labels: Sequence[Any], name: str) -> Floats:
    try:
        return np.array([float(label) for label in labels])
    except (TypeError, ValueError):
        raise AnimateError(
            f"{name} holds labels such as {labels[-1]!r:.40}, and no numbers to predict. "
            "Leave out --task regress, or choose another y."
        ) from None
