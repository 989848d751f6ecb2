"""The network as a diagram: its lines are the weights, and each node shows what it computes."""

from itertools import pairwise

import numpy as np

from animate.arrays import Floats
from animate.marks.box import Box
from animate.marks.kinds import Dots, Key, Mark, Shape, Unit, points
from animate.marks.legend import dot_entry, line_entry
from animate.marks.lettering import SMALL
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.facts import check_parameters
from animate.scenes.planes import headings, key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.diagram import Diagram, capacity
from animate.scenes.planes.hidden import ranked, telling
from animate.scenes.planes.inks import mix
from animate.scenes.planes.maps import Ramp, grounds, maps_for
from animate.style.look import Look

_WIDTHS = 8  # lines are painted in this many widths, a batch for each
_DEPTHS = (0.15, 0.32, 0.5, 0.68)


class Network(BoardScene):
    """Weights are shown as trained, on scaled inputs, so that no unit of measure sways them."""

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        check_parameters(run, "network")
        self._ranked = ranked(run, self.subject.rows.x)
        trained = telling(run).trained
        assert trained
        self._heaviest = [float(np.abs(layer.weights).max()) or 1 for layer in trained.layers]
        self._signs = self.subject.inks.signs(look)
        facts = {"result": look.say(f"planes.result.{self.outcome}"), "rows": len(run.data.y)}
        self.title = look.say("planes.network.title", **facts)
        self.alt = look.say("planes.network.alt", **facts)

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        say, (negative, positive) = self.look.say, self._signs
        still: list[Mark] = []
        full = self.roomy(box, panel)
        if full:
            items = [
                line_entry(say("network.positive"), positive, 3.5),
                line_entry(say("network.negative"), negative, 3.5, self._dash(1.2)),
                dot_entry(say("bias"), Dots(points(0, 0), 4, self.theme.faint)),
                *self.items(),
            ]
            still, box = key.under(items, self.letter, box)
        if box.width > 1.15 * box.height:
            first, second = box.columns(0.58 if len(self._ranked) > 2 else 0.53, 14)
        else:
            first, second = box.rows(0.52, 8)
        room = first.inset(bottom=24 if first.width > 380 else 42) if full else first.inset(top=6)
        plain, most = capacity(room, len(self._ranked) - 1)
        shown = [np.sort(units[: most if at else plain]) for at, units in enumerate(self._ranked)]
        if full:
            notes, (first,) = headings.notes(self.letter, [self._note(shown)], [first])
            still += notes
        indent = self._names_width(shown[0], first) if full else 0
        shown_all = [*shown, np.arange(self.run.task.outputs)]
        diagram = Diagram(first.inset(indent, 4, 2, 2), shown_all, plain)
        if full:
            still += self._names(diagram, first.left)
        board = self.board(second, panel if full else Panel(panel.limits, detail="brief"))
        maps = maps_for(self.subject, self.limits_in(panel), diagram.cells[-2][0].width)
        ground, ramp = self._ramp()
        nodes = [
            grounds(cells, [Unit(layer, unit) for unit in units.tolist()], ground)
            for layer, (cells, units) in enumerate(zip(diagram.cells, shown))
        ]
        rims = [
            Shape(np.array([*tile.points, tile.points[0]]), self.theme.muted, crisp=True).meaning(
                "node", tile.key
            )
            for tiles in nodes
            for tile in tiles
        ]
        ends = [*rims, *self._outputs(diagram)]

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            marks = self._edges(diagram, state)
            for layer, (cells, units) in enumerate(zip(diagram.cells, shown)):
                response = maps.respond(state, layer, units)
                marks += [*nodes[layer], *maps.draw(cells, response, [ramp] * len(cells))]
            return [*marks, *ends, *self._biases(diagram, state), *board.show(board.outputs(state))]

        return Placed([*still, *board.still], at, {"fit": board.plot})

    def _note(self, shown: list[np.ndarray]) -> str:
        say, inputs = self.look.say, self.subject.inputs
        note = say("planes.nodes" if inputs <= 2 else f"planes.nodes.{self.goal}")
        drawn, count = sum(map(len, shown)), sum(map(len, self._ranked))
        if drawn == count:
            return note
        return self.look.sentences(note, say("planes.nodes.some", shown=drawn, count=count))

    def _names_width(self, inputs: np.ndarray, box: Box) -> float:
        names = (self.look.called(self.run.data.inputs[at].name) for at in inputs)
        return min(0.27 * box.width, max(self.letter.width(name) for name in names) + 9)

    def _names(self, diagram: Diagram, left: float) -> list[Mark]:
        cells, marks = diagram.cells[0], list[Mark]()
        pitch = cells[1].top - cells[0].top if len(cells) > 1 else 120
        for at, cell in zip(diagram.shown[0].tolist(), cells):
            name, y = self.look.called(self.run.data.inputs[at].name), cell.centre[1]
            room = Box(left, y - pitch / 2, cell.left - 6, y + pitch / 2)
            lines = self.letter.inside(name, room, SMALL, self.theme.ink, align=1)
            marks += [line.meaning("input", Unit(0, at)) for line in lines]
        return marks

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
        theme, (negative, positive) = self.theme, self._signs
        ground = theme.panel
        if positive == theme.ink and self.subject.inputs <= 2:
            ground, negative = mix(theme.background, theme.ink, 0.18), theme.background
        scale = 1.4 if positive == theme.ink else 1
        return ground, Ramp(
            [mix(ground, positive, depth) for depth in _DEPTHS],
            [mix(ground, negative, scale * depth) for depth in _DEPTHS],
        )

    def _dash(self, width: float) -> tuple[float, float] | None:
        """Of a negative weight's line, where colour cannot tell it from a positive one's."""
        return (1 + width, 2 + 2.2 * width) if self._signs[1] == self.theme.ink else None

    def _edges(self, diagram: Diagram, state: State) -> list[Mark]:
        assert state.trained
        marks: list[Mark] = []
        for at, (layer, shown) in enumerate(zip(state.trained.layers, pairwise(diagram.shown))):
            weights = layer.weights[np.ix_(*shown)].ravel()
            sizes = np.ceil(_WIDTHS * np.minimum(np.abs(weights) / self._heaviest[at], 1))
            levels = np.where(weights < 0, -sizes, sizes).astype(int)
            thickest = float(np.clip(24 / np.sqrt(len(weights)), 1.8, 5))
            for level in sorted(set(levels.tolist()), key=lambda each: (abs(each), each)):
                chosen, strength = np.flatnonzero(levels == level), abs(level) / _WIDTHS
                width = 0.3 + thickest * strength
                colour = mix(self.theme.background, self._signs[level >= 0], 0.15 + 0.85 * strength)
                keys: list[Key] = [diagram.keys[at][each] for each in chosen.tolist()]
                path = diagram.paths[at][chosen].reshape(-1, 2)
                dash = self._dash(width) if level < 0 else None
                marks.append(Shape(path, colour, width, dash=dash, role="weight", key=keys))
        return marks

    def _biases(self, diagram: Diagram, state: State) -> list[Mark]:
        """A dot on each node's corner, whose area grows with the bias."""
        assert state.trained
        marks: list[Mark] = []
        for at, layer in enumerate(state.trained.layers):
            units, cells = diagram.shown[at + 1], diagram.cells[at + 1]
            sizes: Floats = np.sqrt(np.minimum(np.abs(layer.biases) / self._heaviest[at], 1.5))
            for unit, cell in zip(units.tolist(), cells):
                radius = round(1 + min(4, cell.width / 8) * float(sizes[unit]), 1)
                colour = self._signs[bool(layer.biases[unit] >= 0)]
                dot = Dots(
                    points(cell.left + 2, cell.top + 2), radius, colour, self.theme.background
                )
                marks.append(dot.meaning("bias", Unit(at + 1, unit)))
        return marks
