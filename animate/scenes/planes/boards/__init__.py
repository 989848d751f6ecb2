"""A board shows the rows, and what a model predicts for them. Each kind of run has its own."""

from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.boards.line import LineBoard
from animate.scenes.planes.boards.parity import ParityBoard
from animate.scenes.planes.boards.plane import PlaneBoard
from animate.scenes.planes.boards.sorting import OddsBoard, TableBoard
from animate.scenes.planes.subject import Subject


def board_for(subject: Subject) -> type[Board]:
    """With more than two inputs there is no plane to draw, so only the rows are shown."""
    if subject.inputs == 1:
        return LineBoard
    if subject.inputs == 2:
        return PlaneBoard
    if not subject.classes:
        return ParityBoard
    return OddsBoard if subject.classes == 2 else TableBoard
