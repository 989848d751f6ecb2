"""The network as a diagram: its lines are the weights, and each node shows what it computes."""

from dataclasses import replace

import numpy as np

from animate.arrays import Ints
from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, Shape, Unit, points
from animate.marks.lettering import Paragraph
from animate.model.run import Run
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.facts import check_parameters
from animate.scenes.planes import headings, key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.diagram import Diagram, capacity
from animate.scenes.planes.hidden import ranked, telling
from animate.scenes.planes.inks import mix
from animate.scenes.planes.maps import Ramp, grounds, maps_for
from animate.scenes.planes.wiring import Wiring
from animate.style.look import Look

_DEPTHS = (0.15, 0.32, 0.5, 0.68)  # of the ink in each tone of a node's map


class Network(BoardScene):
    """Weights are shown as trained, on scaled inputs, so that no unit of measure sways them."""

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        history = check_parameters(run, "network")
        self._ranked = ranked(run)
        self._wiring = Wiring(self.subject, history.network(telling(run).iteration))
        result = look.say(f"planes.result.{self.outcome}")
        self.title = look.say("planes.network.title", result=result)
        self.alt = self.described(look.say("planes.network.alt", result=result))

    def items(self) -> list[key.Item]:
        return [*self._wiring.key(), *super().items()]

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        still: list[Mark] = []
        full = self.roomy(box, panel)
        if full:
            still, box = key.under(self.items(), self.letter, box)
        if box.wide or (full and box.width > 1.08 * box.height):
            first, second = box.columns(0.55 if len(self._ranked) > 2 else 0.5, 14)
        else:
            first, second = box.rows(0.52, 8)
        board = self._centred(second, panel if full else replace(panel, detail="brief"))
        said, diagram = self._diagram(first, full)

        maps = maps_for(self.subject, self.limits_in(panel), diagram.cells[-2][0].width)
        ground, ramp = self._ramp()
        layers = list(enumerate(zip(diagram.cells[:-1], diagram.shown)))
        nodes = [
            grounds(cells, [Unit(layer, unit) for unit in units.tolist()], ground)
            for layer, (cells, units) in layers
        ]
        ends = [*(self._rim(node) for layer in nodes for node in layer), *self._outputs(diagram)]

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            assert state.trained
            marks = self._wiring.edges(diagram, state.trained)
            for layer, (cells, units) in layers:
                response = maps.respond(state, layer, units)
                marks += [*nodes[layer], *maps.draw(cells, response, [ramp] * len(cells))]
            marks += [*ends, *self._wiring.biases(diagram, state.trained)]
            return [*marks, *board.show(board.outputs(state))]

        return Placed([*still, *said, *board.still], at, {"fit": board.plot})

    def _centred(self, box: Box, panel: Panel) -> Board:
        """Level with the middle of a tall diagram."""
        slack = max(0, box.bottom - self.board(box, panel).bottom - 8)
        return self.board(box.inset(top=slack / 2), panel)

    def _diagram(self, box: Box, full: bool) -> tuple[list[Mark], Diagram]:
        """The words around the diagram, and the diagram in what they leave of the box."""
        names = self._names(box) if full else {}
        indent = max((name.width + 8 for name in names.values()), default=0)
        named = max((name.height + 4 for name in names.values()), default=0)
        said, room = self._note(box, full, self._ranked)
        shown = self._shown(room, named)
        if sum(map(len, shown)) < sum(map(len, self._ranked)):  # the note grows to say so
            said, room = self._note(box, full, shown)
            shown = self._shown(room, named)
            said, _ = self._note(box, full, shown)
        shown.append(np.arange(self.run.task.outputs))
        plain, _ = capacity(room, len(self._ranked) - 1)
        diagram = Diagram(room.inset(indent, 4, 2, 2), shown, plain, named)
        for at, cell in zip(shown[0].tolist(), diagram.cells[0]):
            if at in names:
                lines = names[at].at(cell.left - 6, cell.centre[1], self.theme.ink, align=1)
                said += [line.meaning("input", Unit(0, at)) for line in lines]
        return said, diagram

    def _names(self, box: Box) -> dict[int, Paragraph]:
        """Of the inputs that might be shown, in one size of type."""
        inputs = self._ranked[0][: capacity(box, 1)[0]].tolist()
        texts = {at: self.look.called(self.run.data.inputs[at].name) for at in inputs}
        room = 0.3 * box.width
        size = min(self.letter.paragraph(text, room).size for text in texts.values())
        names = {at: self.letter.paragraph(text, room, size) for at, text in texts.items()}
        tallest = max(name.height for name in names.values())
        if self.subject.inputs <= 2 and len(names) * tallest > 0.7 * box.height:
            return {}  # they would crowd out a node, and the axes beside the diagram have them
        return names

    def _shown(self, box: Box, named: float) -> list[Ints]:
        """The largest inputs and hidden units, in their own order."""
        plain, most = capacity(box, len(self._ranked) - 1)
        inputs, *hidden = self._ranked
        inputs = inputs[: min(plain, max(1, int((box.height - 6) / max(named, 1))))]
        return [np.sort(inputs), *(np.sort(units[:most]) for units in hidden)]

    def _note(self, box: Box, full: bool, shown: list[Ints]) -> tuple[list[Mark], Box]:
        say, parts = self.look.say, []
        if full:
            form = "" if self.subject.inputs <= 2 else f".{self.goal}"
            parts.append(say(f"planes.nodes{form}", name=self.subject.output))
        drawn, count = sum(map(len, shown)), sum(map(len, self._ranked))
        if drawn < count:
            parts.append(say("planes.nodes.some", shown=drawn, count=count))
        if not parts:
            return [], box
        if not full:
            return headings.aside(self.letter, parts[0], box)
        said, (rest,) = headings.notes(self.letter, [self.look.sentences(*parts)], [box])
        return said, rest

    def _rim(self, node: Shape) -> Mark:
        outline = np.array([*node.points, node.points[0]])
        return Shape(outline, self.theme.muted, crisp=True, role="node", key=node.key)

    def _outputs(self, diagram: Diagram) -> list[Mark]:
        """One output is a sum. Of several, each wears its class's marker."""
        theme, layer, marks = self.theme, len(diagram.cells) - 1, list[Mark]()
        for at, cell in enumerate(diagram.cells[-1]):
            middle, radius = points(*cell.centre), cell.width / 2
            parts: list[Mark] = [Dots(middle, radius, theme.background, theme.ink, 1.2)]
            if len(diagram.cells[-1]) > 1:
                parts.append(self.subject.icons.dot(at, middle, radius / 2))
            elif radius > 9:
                parts.append(self.letter("Σ", *cell.centre, 15, theme.ink, bold=True, align=0.5))
            marks += [part.meaning("output", Unit(layer, at)) for part in parts]
        return marks

    def _ramp(self) -> tuple[str, Ramp]:
        """The nodes' ground and tones. In grey, a negative output is lighter than the ground."""
        theme, wiring = self.theme, self._wiring
        if wiring.plain and self.subject.inputs <= 2:
            ground = mix(theme.background, theme.ink, 0.18)
            darker = [mix(ground, theme.ink, depth) for depth in _DEPTHS]
            return ground, Ramp(darker, [mix(ground, theme.background, 1.4 * d) for d in _DEPTHS])
        return theme.panel, Ramp(
            [mix(theme.panel, wiring.positive, depth) for depth in _DEPTHS],
            [mix(theme.panel, wiring.negative, depth) for depth in _DEPTHS],
        )
