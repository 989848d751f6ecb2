"""What the scenes of this package share."""

from collections.abc import Sequence

import numpy as np

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import Entry, area_entry
from animate.model.run import Run
from animate.scenes.base import Panel, Scene
from animate.scenes.facts import course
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

    def roomy(self, box: Box, panel: Panel) -> bool:
        """Whether a picture of several parts has headings, notes and a key."""
        return panel.full and box.width > 300 and box.height > 220

    def items(self) -> list[key.Item]:
        """What the key says of the board."""
        subject = self.subject
        return [*subject.names(), "", *self.board_type.key(subject), *subject.notes()]

    def legend(self, panel: Panel) -> list[Entry]:
        subject, entries = self.subject, list[Entry]()
        if not subject.classes:  # a legend has no room for the scale, so it gives the ends
            name = subject.output
            entries.append(area_entry(f"{name} ≤ {subject.edges[0]}", subject.fills[0], 1))
            entries.append(area_entry(f"{name} > {subject.edges[-1]}", subject.fills[-1], 1))
        entries += [item for item in self.items() if isinstance(item, Entry)]
        evident = self.look.say("boundary")
        return [entry for entry in entries if entry.text != evident]

    def keyed(self, box: Box, panel: Panel, items: Sequence[key.Item]) -> tuple[Board, list[Mark]]:
        """A board, with a key at its right or under it. The marks are the still ones of both."""
        if not panel.full:
            board = self.board(box, panel)
            return board, board.still
        shares = [0.24, 0.32, 0.42] if box.width > 1.25 * box.height else []
        for share in shares:  # of the width: the narrowest column that holds the key
            room = box.inset(left=(1 - share) * box.width, top=6)
            found = key.column(items, self.letter, room)
            if found.height <= room.height:
                board = self.board(box.inset(right=found.width + 22), panel)
                shift = max(board.plot.area.right + 24, board.right + 12) - room.left
                placed = key.column(items, self.letter, room.inset(left=shift, right=-shift))
                return board, [*board.still, *placed.marks]
        height = key.lines(items, self.letter, box).height
        board = self.board(box.inset(bottom=height + 8), panel)
        room = box._replace(top=min(box.bottom - height, board.bottom + 16))
        return board, [*board.still, *key.lines(items, self.letter, room).marks]

    @property
    def outcome(self) -> str:
        """The word that picks a phrase: what the board shows of the model."""
        return f"{self.board_type.kind}.{self.goal}" if self.subject.inputs <= 2 else "prediction"

    @property
    def goal(self) -> str:
        """The word that picks a phrase: whether the run has classes, or predicts a number."""
        return "classes" if self.subject.classes else "number"

    def described(self, picture: str) -> str:
        """Alt text, from that of the picture without its points. A run may have none."""
        rows = len(self.run.data.y)
        return self.look.sentences(picture, self.look.say("planes.rows", rows=rows) if rows else "")

    def learned(self, share: float = 0.5) -> bool:
        """Whether training removed this share of the errors of the best constant guess."""
        state, y = self.run.state(), self.run.data.y
        if self.run.diverged is not None:
            return False
        if not len(y):
            return course(self.run) == "falls"
        if state.accuracy is None:
            return bool(state.loss <= (1 - share) * len(y) * y.var())
        commonest = np.bincount(y.astype(np.int64)).max() / len(y)
        return bool(1 - state.accuracy <= (1 - share) * (1 - commonest))
