"""One data point goes forward through the network, and its error comes back, number by number."""

from animate.errors import AnimateError
from animate.marks.box import Box
from animate.marks.kinds import Text
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.explainers.backprop.backward import Backward
from animate.scenes.explainers.backprop.diagram import Diagram
from animate.scenes.explainers.backprop.example import Example, worth_following
from animate.scenes.explainers.backprop.forward import Forward
from animate.scenes.explainers.backprop.inks import backward_ink
from animate.scenes.explainers.backprop.layout import width_needed
from animate.scenes.explainers.backprop.side_curve import SideCurve
from animate.scenes.explainers.backprop.side_gauge import SideGauge
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.backprop.working import Part
from animate.scenes.explainers.backprop.worksheet import Worksheet
from animate.scenes.explainers.backprop.writer import Writer, moves
from animate.scenes.explainers.shots import played
from animate.scenes.explainers.stages import Explainer, Stage
from animate.scenes.facts import check_parameters
from animate.style.look import Look

_GAP = 18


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
            every = tuple(move for line in part.lines for move in moves(line))
            self.stages.append(Stage(part.name, part.caption, every, self.example.iteration))

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        sheets = [Worksheet(self.look, part.equations, box.width) for part in self.parts]
        paper = box._replace(top=box.bottom - max(sheet.least for sheet in sheets))
        main, beside = self._shared(box._replace(bottom=paper.top - 4))
        diagram = Diagram(self._symbols, self.look, main)
        kind = SideCurve if len(self.run.data.inputs) == 1 else SideGauge
        side = kind(self.run, self.look, self.example, self._symbols, beside)
        writer = Writer(diagram, side, self._symbols)
        opening = [mark for each in sheets[0].write(paper) for mark in each.marks]
        shots = [writer.opening(opening or self._key(paper))]
        for part, sheet in zip(self.parts[1:], sheets[1:]):
            shots += writer.work(part, sheet.write(paper))
        still = [*diagram.lines(), *diagram.names(), *side.still]
        return Placed(still, lambda moment: played(shots, self.moves_made(moment)), side.plots)

    def _shared(self, box: Box) -> tuple[Box, Box]:
        """The room for the diagram, and for the side picture."""
        if box.width > 1.7 * box.height:
            share = width_needed(self._symbols) / (box.width - _GAP)
            return box.columns(min(max(share, 0.62), 0.75), _GAP)
        above, below = box.rows(0.44, 6)  # the diagram stands right over the working
        return below, above

    def _key(self, box: Box) -> list[Text]:
        """What the two inks will mean."""
        inks = {
            "backprop.forward": self.theme.fit,
            "backprop.backward.key": backward_ink(self.look),
        }
        x, y = box.centre
        return [
            self.letter(
                self.look.say(key), x, y + rise, 18, ink, bold=True, align=0.5, room=box.width
            )
            for (key, ink), rise in zip(inks.items(), (-12, 12))
        ]


def _working(run: Run, example: Example, symbols: Symbols, look: Look) -> list[Part]:
    return Forward(run, example, symbols, look).parts() + Backward(example, symbols, look).parts()


def _clearest(run: Run, look: Look) -> Example:
    """Of the examples worth following, the one that takes the fewest digits to write."""

    def digits(example: Example) -> int:
        parts = _working(run, example, Symbols(example, look), look)
        equations = [equation for part in parts for equation in part.equations]
        return sum(each.extra * len(each.operands) + len(each.result.text) for each in equations)

    check_parameters(run, "backprop")
    if not len(run.y):
        raise AnimateError(
            "The backprop scene follows one data point, and this run has none. "
            "Give the Recorder x and y, or use the fit, loss and network scenes."
        )
    if not (found := worth_following(run)):
        raise AnimateError(
            "The backprop scene needs a point whose loss a step can lower, and found none: the "
            "network is exact, or no derivative reaches its weights. Use --scene fit."
        )
    return min(found, key=digits)
