"""One look at a user's model."""

from dataclasses import dataclass, field

import numpy as np

from animate import limits
from animate.arrays import Floats
from animate.model.scores import Score
from animate.recording.last_layer import LastLayer

FEWEST = 64  # looks for which there must be room, or a cheaper kind of look is taken
HUGE = 1e10  # a weight this large may overflow in the model's own arithmetic


@dataclass(eq=False)
class Look:
    """It holds the model's parameters, or else what the model gave."""

    iteration: int
    parameters: Floats | None = None
    checked: bool = False  # the parameters were seen to give the model's outputs
    outputs: Floats | None = None  # (R, columns) at the probes
    last_layer: LastLayer | None = None
    # By reading. It is empty if every row is among the probes, for they can be scored later.
    scores: dict[str, Score] = field(default_factory=dict)
    band: Floats | None = None  # (2, G)


class Diverged(Exception):
    """The model's outputs are not finite."""


def check_finite(outputs: Floats) -> None:
    """They may pass the data's limit of size a little, while their squares stay finite."""
    if not np.abs(outputs).max() < limits.MAGNITUDE**1.25:
        raise Diverged
