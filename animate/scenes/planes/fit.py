"""The points, and the model's predictions finding them."""

from animate.marks.box import Box
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.planes.base import BoardScene
from animate.style.look import Look


class Fit(BoardScene):
    compact = True

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        subject, kind = self.subject, self.board_type.kind
        facts = {"rows": len(run.data.y), "classes": subject.classes, "inputs": subject.inputs}
        effort = "learns" if self.learned(0.25) else "tries"
        self.title = look.say(f"planes.fit.{self.goal}.{effort}", model=self._model(), **facts)
        self.alt = look.say(f"planes.fit.alt.{kind}.{self.goal}", **facts)

    def _model(self) -> str:
        hidden = self.run.about.hidden
        if hidden is None:
            return self.look.say("planes.model")
        return self.look.say("planes.network" if hidden else f"planes.linear.{self.goal}")

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        subject = self.subject
        items = self.items()
        if subject.inputs == 2:
            items += subject.sureness()
        board, still = self.keyed(box, panel, items)
        return Placed(
            still,
            lambda moment: board.show(board.outputs(self.run.state(moment.step))),
            {"fit": board.plot},
        )
