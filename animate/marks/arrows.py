"""An arrow, as a line and its head."""

import numpy as np

from animate.arrays import Floats
from animate.marks.kinds import Shape


def arrow(start: Floats, end: Floats, colour: str, width: float) -> tuple[Shape, Shape]:
    along = (end - start) / (np.hypot(*(end - start)) or 1)
    length = 3.5 + 2 * width
    base, across = end - length * along, 0.45 * length * np.array([-along[1], along[0]])
    head = Shape(np.array([base + across, end, base - across]), fill=colour)
    return Shape(np.array([start, base]), colour, width), head
