"""What a model's outputs are: values to compare with y, or one of four ways to name a class."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.errors import AnimateError
from animate.model.data import Data
from animate.recording.subject import Subject, relabel

_GRADED = ("logits", "log-probabilities", "probabilities")
READINGS = ("values", *_GRADED, "labels")

_LEAST = 2.0**-24  # rounding may have made a probability this small into 0


@dataclass(frozen=True, eq=False)
class Reading:
    name: str
    data: Data  # with y as numbers or as classes, to suit

    def raw(self, outputs: Floats) -> Floats:
        """A model's outputs (N, columns) as a Task takes them (N, K)."""
        if self.name == "labels":
            return paired(np.where(outputs == self.data.classes, 0, np.log(_LEAST)))
        one = outputs.shape[1] == 1
        if self.name == "probabilities" or (self.name == "log-probabilities" and one):
            chances = outputs if self.name == "probabilities" else np.exp(outputs)
            outputs = np.log(np.maximum(chances, _LEAST))
            if one:
                outputs = outputs - np.log(np.maximum(1 - chances, _LEAST))
        return paired(outputs)


def paired(columns: Floats) -> Floats:
    """Logits, or a layer's weights or biases. Of two classes' only the difference counts."""
    return columns[..., 1:] - columns[..., :1] if columns.shape[-1] == 2 else columns


def possible(
    subject: Subject, outputs: Floats, name: str | None, classes: tuple[Any, ...] | None
) -> dict[str, Reading]:
    """The readings that the data and some outputs allow. `name` and `classes` may be declared."""
    readings, columns = {}, outputs.shape[1]
    numbers, labelled = subject.as_numbers, None if name == "values" else subject.as_classes
    if numbers and columns == 1 and name in (None, "values"):
        readings["values"] = Reading("values", numbers)
    if labelled and (data := _for_columns(labelled, columns, classes)):
        readings |= {each: Reading(each, data) for each in _GRADED if name in (None, each)}
    if labelled and name in (None, "labels") and _may_be_labels(outputs, labelled):
        readings["labels"] = Reading("labels", labelled)
    if readings:
        return readings
    if name == "labels":
        raise AnimateError(
            "outputs='labels' is for a model that gives one whole number for each point, where y "
            "holds those numbers too. Else give each class's probability."
        )
    if labelled:
        raise mismatch(columns, labelled)
    if numbers is None:
        raise AnimateError("outputs='values' is for predicting a number, and y holds labels.")
    if columns == 1:
        raise AnimateError(f"The model gives {name}, so y must hold classes. Add task='classify'.")
    raise AnimateError(
        f"The model gives {columns} numbers for each point, and y holds one to predict. Choose an "
        "output, as in lambda x: model(x)[:, 0], or add task='classify' if y holds classes."
    )


def mismatch(columns: int, labelled: Data) -> AnimateError:
    gives, known = "one number" if columns == 1 else f"{columns} numbers", labelled.classes or ()
    return AnimateError(
        f"The model gives {gives} for each point, and y holds {len(known):,} classes "
        f"({known!r:.80}). It must give one for each of up to {limits.CLASSES} classes, or one "
        "for the second of two. To draw one output, give lambda x: model(x)[:, 0]."
    )


def _may_be_labels(outputs: Floats, data: Data) -> bool:
    numbered = all(isinstance(label, int | float) for label in data.classes or ())
    return numbered and outputs.shape[1] == 1 and not (outputs % 1).any()


def _for_columns(data: Data, columns: int, declared: tuple[Any, ...] | None) -> Data | None:
    """The data with its classes in the order of the model's outputs, if they can be matched."""
    labels, count = data.classes or (), max(columns, 2)
    if declared is None and len(labels) == count:
        return data
    classes = declared or tuple(range(count))  # some class may be missing from the data
    if len(classes) != count or not set(labels) <= set(classes):
        return None
    return relabel(data, np.array([float(classes.index(each)) for each in labels]), classes)
