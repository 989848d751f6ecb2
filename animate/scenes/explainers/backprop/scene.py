"""One data point goes forward through the network, and its error comes back, number by number."""

from animate.errors import AnimateError
from animate.marks.box import Box
from animate.marks.kinds import Text
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.explainers.backprop.backward import Backward
from animate.scenes.explainers.backprop.diagram import Diagram
from animate.scenes.explainers.backprop.example import Example, worth_following
from animate.scenes.explainers.backprop.forward import Forward, Line, Part
from animate.scenes.explainers.backprop.side_gauge import SideGauge
from animate.scenes.explainers.backprop.side_picture import SideCurve
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.backprop.worksheet import Worksheet
from animate.scenes.explainers.backprop.writer import Writer
from animate.scenes.explainers.shots import played
from animate.scenes.explainers.stages import Explainer, Move, Stage
from animate.scenes.facts import check_parameters
from animate.style.look import Look

_SPOKEN = 0.75  # seconds to say a number and a sign


class Backprop(Explainer):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.example = _clearest(run, look)
        self._symbols = symbols = Symbols(self.example, look)
        self.parts = _working(run, self.example, symbols, look)
        self.title = look.say("backprop.title")
        self.alt = look.say(
            "backprop.alt", before=symbols.loss().text, after=symbols.new_loss().text
        )
        first, *later = self.parts
        self.stages = [Stage(first.name, first.caption, (), self.example.iteration)]
        for part in later:
            moves = tuple(move for line in part.lines for move in _moves(line))
            self.stages.append(Stage(part.name, part.caption, moves, self.example.iteration))

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        sheets = [Worksheet(self.letter, part.equations, box.width) for part in self.parts]
        paper = box._replace(top=box.bottom - max(sheet.height for sheet in sheets))
        above = box._replace(bottom=paper.top - 4)
        if above.width > 1.3 * above.height:
            left, right = above.columns(0.62 if len(self._symbols.drawn) < 4 else 0.7, 20)
        else:  # the working stands right under the diagram that its numbers come from
            right, left = above.rows(0.42, 6)
        diagram = Diagram(self._symbols, self.letter, left)
        kind = SideCurve if len(self.run.data.inputs) == 1 else SideGauge
        side = kind(self.run, self.look, self.example, self._symbols, right)
        writer = Writer(diagram, side, self._symbols)
        opening = [mark for each in sheets[0].write(paper) for mark in each.marks]
        shots = [writer.opening(opening or self._key(paper))]
        for part, sheet in zip(self.parts[1:], sheets[1:]):
            shots += writer.work(part, sheet.write(paper))
        still = [*diagram.lines(), *diagram.names(), *side.still]
        return Placed(still, lambda moment: played(shots, self.moves_made(moment)), side.plots)

    def _key(self, box: Box) -> list[Text]:
        """What the two inks will mean."""
        inks = {"backprop.forward": self.theme.fit, "backprop.backward.key": self.theme.accent(0)}
        x, y = box.centre
        return [
            self.letter(
                self.look.say(key), x, y + rise, 18, ink, bold=True, align=0.5, room=box.width
            )
            for (key, ink), rise in zip(inks.items(), (-12, 12))
        ]


def _moves(line: Line) -> list[Move]:
    """An equation's numbers gather and are read out; then its result is put in its place."""
    if line.equation is None:
        return [Move(0.7, 0.5)]
    return [Move(0.9, 0.4 + _SPOKEN * len(line.equation.operands)), Move(0.7, 1.3)]


def _working(run: Run, example: Example, symbols: Symbols, look: Look) -> list[Part]:
    forward = Forward(run, example, symbols, look)
    return forward.parts() + Backward(example, symbols, forward, look).parts()


def _clearest(run: Run, look: Look) -> Example:
    """Of the examples worth following, the one that takes the fewest digits to write."""

    def digits(example: Example) -> int:
        parts = _working(run, example, Symbols(example, look), look)
        equations = [equation for part in parts for equation in part.equations]
        return sum(each.extra + len(each.result.text) for each in equations)

    check_parameters(run, "backprop")
    if not (found := worth_following(run)):
        raise AnimateError(
            "The backprop scene needs a point that the network gets wrong, and this run has none. "
            "Use --scene fit, or other data."
        )
    return min(found, key=digits)
