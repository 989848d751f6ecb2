"""Many inputs and a number: each row's prediction against its true value."""

from collections.abc import Mapping

from animate.arrays import Floats
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, points
from animate.marks.legend import line_entry
from animate.scenes.planes import frames
from animate.scenes.planes.boards.base import Board, Outputs
from animate.scenes.planes.key import Item
from animate.scenes.planes.sites import Sites
from animate.scenes.planes.subject import Subject


class ParityBoard(Board):
    kind = "parity"

    def __init__(self, subject: Subject, box: Box, limits: Mapping[str, Axis], full: bool) -> None:
        super().__init__(subject, box, limits, full)
        look, axes = subject.look, (limits["x"], limits["y"])
        names = look.say("planes.true value", name=subject.output), look.say("planes.prediction")
        names = frames.labels(look, *names)
        self.plot, self.still = frames.framed(box, look.colours, axes, names, (0.85, 1.5))
        self.sites = Sites(subject.run, [], 0, subject.rows.x)
        self.swarm = subject.swarm(self.plot.area)
        ends = axes[0].low, axes[0].high
        self._diagonal = self.plot.line(ends, ends, look.colours.ink, 1.5).meaning("perfect")

    @staticmethod
    def limits(subject: Subject) -> dict[str, Axis]:
        axis, look = subject.values(margin=0.1), subject.look
        return {"x": frames.limited(axis, look.xlim), "y": frames.limited(axis, look.ylim)}

    @staticmethod
    def key(subject: Subject) -> list[Item]:
        return [line_entry(subject.look.say("planes.perfect"), subject.inks.theme.ink, 1.5)]

    def ground(self, outputs: Outputs, shaded: bool = True) -> tuple[list[Mark], list[Mark]]:
        return [], [self._diagonal]

    def places(self, outputs: Outputs) -> Floats:
        return points(self.plot.across(self.subject.rows.y), self.plot.down(outputs.rows[:, 0]))
