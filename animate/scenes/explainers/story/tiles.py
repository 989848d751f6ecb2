"""The story's neurons, each on a tile: one large, then many, and then with their weights."""

from dataclasses import replace

import numpy as np

from animate.marks.arrows import arrow
from animate.marks.axis import Axis
from animate.marks.box import Box
from animate.marks.kinds import Mark, Shape
from animate.marks.lettering import Lettering
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.explainers.notation import function_symbol
from animate.scenes.facts import is_curve
from animate.scenes.planes.hidden import Hidden
from animate.scenes.planes.inks import mix
from animate.scenes.planes.maps import Maps, Ramp, Response, grounds, maps_for
from animate.scenes.planes.subject import Subject
from animate.scenes.planes.tiles import Tiles
from animate.style.look import Look

_HEADING = 26
_TERMS = {1: "w × x", 2: "w₁ × x₁ + w₂ × x₂", 3: "w₁ × x₁ + w₂ × x₂ + …"}  # by the count of inputs
_COUNTS = (24, 20, 16, 12, 10, 6, 4)  # of tiles, if there are more units than fit


def first_neuron(subject: Subject, hidden: Hidden, state: State) -> int:
    """The tile whose unit changes most with what is to be predicted."""
    assert state.hidden is not None
    outputs, y = state.hidden[:, hidden.order[: min(_COUNTS)]], subject.rows.y
    targets = np.eye(subject.classes)[y.astype(int)] if subject.classes else y[:, None]
    shared = (outputs - outputs.mean(axis=0)).T @ (targets - targets.mean(axis=0))
    return int((np.abs(shared).sum(axis=1) * outputs.std(axis=0)).argmax())


def neuron_ink(run: Run, look: Look) -> str:
    """Beside a curve it is an accent that held-out points do not have. Classes have them all."""
    theme = look.colours
    if not is_curve(run):
        return look.ink(theme.ink, "neuron")
    return look.ink(theme.accent(0 if run.holdout_x is None else 1), "neuron")


class Neurons:
    """A unit has an ink of its own until it is weighted, and then that of the class it favours."""

    def __init__(self, subject: Subject, hidden: Hidden, limits: dict[str, Axis], box: Box) -> None:
        self._subject, self._hidden, self._limits, self._box = subject, hidden, limits, box
        self._theme = theme = subject.look.colours
        self._letter = Lettering(theme)
        room = box.inset(top=_HEADING)
        for count in sorted({min(hidden.count, each) for each in _COUNTS}, reverse=True):
            tiles = Tiles(subject, hidden, room, limits, count)
            if tiles.footer:  # it has room for the weights
                break
        x, y = (room.right - _extent(tiles).right) / 2, (room.bottom - tiles.bottom) / 2
        self._tiles = tiles = Tiles(subject, hidden, room.inset(x, y, -x, -y), limits, count)
        self.cells, self.units, self.extent = tiles.cells, tiles.units, _extent(tiles)
        self._maps = maps_for(subject, limits, self.cells[0].width)

        shape = self.cells[0].width / self.cells[0].height
        height = min(max(room.height - 28, 10), 0.9 * room.width / shape)
        x, y = room.inset(bottom=26).centre
        self.large = Box(
            x - height * shape / 2, y - height / 2, x + height * shape / 2, y + height / 2
        )
        self._plain = is_curve(subject.run)
        self._ink = neuron_ink(subject.run, subject.look)
        depths = (0.16,) * 4 if subject.inputs == 1 else (0.07, 0.14, 0.21, 0.28)
        tones = [mix(theme.panel, self._ink, depth) for depth in depths]
        self._ramp = Ramp(tones, tones if subject.inputs == 1 else [theme.background] * 4)

    def heading(self, key: str, over: Box) -> Mark:
        count, shown = self._hidden.count, len(self.cells)
        if key != "story.neuron" and (shown < count or count == 1):
            key += ".some" if shown < count else ".one"
        text = self._subject.look.say(key, count=count, shown=shown)
        name = self._letter(
            text, over.centre[0], over.top - 13, 16, align=0.5, room=self._box.width
        )
        return name.meaning("heading")

    def enlarged(self, tile: int, state: State, box: Box) -> list[Mark]:
        """One unit's picture at any size, with its ground first."""
        maps = maps_for(self._subject, self._limits, min(box.width, 150))
        return self._drawn(maps, [box], maps.respond(state, self._hidden.layer, self.units[[tile]]))

    def formula(self) -> list[Mark]:
        """Under the large tile, where it is known."""
        if not self._hidden.direct or not self._hidden.activation:
            return []
        terms = _TERMS[min(self._subject.inputs, 3)]
        text = f"{function_symbol(self._hidden.activation)}({terms} + b)"
        x, y, room = self.large.centre[0], self.large.bottom + 14, self._box.width
        return [self._letter(text, x, y, 18, self._ink, bold=True, align=0.5, room=room)]

    def unweighted(self, state: State) -> list[list[Mark]]:
        """The marks of each tile, with its ground first."""
        tiles = []
        for unit, cell in zip(self.units, self.cells):
            response = self._maps.respond(state, self._hidden.layer, np.array([unit]))
            tiles.append(self._drawn(self._maps, [cell], response))
        return tiles

    def weighted(self, state: State) -> list[Mark]:
        tiles = self._tiles
        response = tiles.respond(state)
        if self._plain:  # blue is the curve's
            return self._drawn(self._maps, self.cells, response) + tiles.footers(state)
        return [*tiles.still, *tiles.maps(response, state), *tiles.footers(state)]

    def _drawn(self, maps: Maps, cells: list[Box], response: Response) -> list[Mark]:
        ground = grounds(cells, response.keys, self._theme.panel)
        width = float(np.clip(cells[0].width / 28, 1, 3))
        return ground + [
            replace(mark, stroke=self._ink, width=width)
            if isinstance(mark, Shape) and mark.stroke
            else mark
            for mark in maps.draw(cells, response, [self._ramp] * len(cells))
        ]

    def summing(self, towards: Box) -> list[Mark]:
        """An arrow from the tiles to the picture of their sum."""
        extent, ink = self.extent, self._theme.muted
        if towards.left > extent.right:
            x, y = (extent.right + towards.left) / 2, extent.centre[1]
            start, end, name = (x - 12, y + 8), (x + 12, y + 8), (x, y - 12)
        else:
            x, y = extent.centre[0], (extent.bottom + towards.top) / 2
            start, end, name = (x + 8, y - 9), (x + 8, y + 11), (x - 10, y)
        sign = self._letter("Σ", *name, 22, ink, bold=True, align=0.5)
        return [*arrow(np.array(start), np.array(end), ink, 2.2), sign]


def _extent(tiles: Tiles) -> Box:
    return tiles.cells[0]._replace(
        right=max(cell.right for cell in tiles.cells), bottom=tiles.bottom
    )
