"""What the scenes of this package share."""

from collections.abc import Sequence

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.model.run import Run
from animate.scenes.base import Panel, Scene
from animate.scenes.beats import Moment
from animate.scenes.planes import key
from animate.scenes.planes.boards import board_for
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.subject import Subject
from animate.style.look import Look


class BoardScene(Scene):
    """A scene with a board in it."""

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.subject = Subject(run, look)
        self.board_type = board_for(self.subject)
        self.limits = self.board_type.limits(self.subject)

    def board(self, box: Box, panel: Panel) -> Board:
        return self.board_type(self.subject, box, self.limits_in(panel), panel.full)

    def keyed(self, box: Box, panel: Panel, items: Sequence[key.Item]) -> tuple[Board, list[Mark]]:
        """A board, with a key at its right or under it. The marks are the still ones of both."""
        if not panel.full:
            board = self.board(box, panel)
            return board, board.still
        if box.width > 1.25 * box.height:
            width = key.column(items, self.letter, box.columns(0.28, 0)[0].inset(top=10)).width
            if width > 0.25 * box.width:  # long names get more room
                width = key.column(items, self.letter, box.columns(0.36, 0)[0].inset(top=10)).width
            board = self.board(box.inset(right=width + 20), panel)
            area = board.plot.area
            room = box._replace(left=area.right + 26, top=min(area.top, box.top + 10))
            room = room._replace(right=min(room.right + 3, room.left + width + 1))
            return board, [*board.still, *key.column(items, self.letter, room).marks]
        height = key.lines(items, self.letter, box.rows(0.3, 0)[0]).height
        board = self.board(box.inset(bottom=height + 10), panel)
        top = min(box.bottom - height, board.plot.area.bottom + 60)
        room = box._replace(top=top, bottom=top + height + 1e-6)
        return board, [*board.still, *key.lines(items, self.letter, room).marks]

    def trait(self, moment: Moment) -> Floats:
        return self.run.task.read(self.subject.rows.outputs(self.run.state(moment.step))).ravel()

    @property
    def goal(self) -> str:
        """The word that picks a phrase: whether the run has classes, or predicts a number."""
        return "classes" if self.subject.classes else "number"

    def learned(self, share: float = 0.5) -> bool:
        """Whether training removed this share of the errors of the best constant guess."""
        state, y = self.run.state(), self.run.data.y
        if self.run.diverged is not None:
            return False
        if state.accuracy is None:
            return bool(state.loss <= (1 - share) * len(y) * y.var())
        commonest = np.bincount(y.astype(np.int64)).max() / len(y)
        return bool(1 - state.accuracy <= (1 - share) * (1 - commonest))
