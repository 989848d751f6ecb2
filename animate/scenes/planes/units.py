"""How the hidden units make the prediction: each on its own, and all weighted and added."""

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.lettering import LABEL
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.planes.hidden import last_weights
from animate.scenes.planes.tiled import TiledScene
from animate.scenes.planes.tiles import Tiles, shown_count
from animate.style.look import Look

_BIAS = 112  # the room for the bias, under the tiles

# What a unit of the first layer looks like over a plane.
_SHAPES = {
    **dict.fromkeys(("sigmoid", "tanh"), "step"),
    **dict.fromkeys(("relu", "leaky-relu", "gelu", "softplus", "silu"), "ramp"),
    "sine": "wave",
    "gaussian": "ridge",
    "linear": "slope",
}


class Units(TiledScene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look, "units")
        form = "deep" if self.hidden.layer > 1 else "many"
        if self.hidden.count == 1:
            form = "one"
        self.title = look.say(f"planes.units.{form}", **self.facts)
        self.alt = look.say("planes.units.alt", **self.facts)

    def each(self) -> str:
        """What one unit does."""
        inputs, hidden = self.subject.inputs, self.hidden
        if inputs > 2:
            return self.look.say(f"planes.each.bars.{self.goal}")
        if inputs == 1:
            return self.look.say("planes.each.curve")
        shape = _SHAPES.get(hidden.activation or "") if hidden.direct else None
        return self.look.say(f"planes.each.{shape or 'map'}")

    def note(self, footed: bool) -> str:
        subject, say, parts = self.subject, self.look.say, []
        if subject.inputs <= 2 and not subject.inks.grey:
            parts.append(say(f"planes.colour.{self.goal}"))
        elif subject.inputs <= 2 and subject.classes <= 2:
            parts.append(say(f"planes.grey.{self.goal}"))
        if subject.classes > 2 and footed:
            parts.append(say("planes.bars"))
        return self.look.sentences(*parts)

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        one_output = self.run.task.outputs == 1
        texts = self.each(), self.look.say(f"planes.summed.{self.outcome}")
        still, tiles, board, lines, full = self.lay_out(
            box, panel, texts, _BIAS if one_output else 0
        )

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            response = tiles.respond(state)
            marks = [*tiles.maps(response, state), *tiles.over, *tiles.footers(state)]
            if full and one_output:
                marks.append(self._bias(state, tiles))
            if lines is None:
                return marks + board.show(board.outputs(state))
            cuts = lines.cuts(state, tiles.units.tolist())
            strengths = tiles.strengths(response, state)
            named = strengths[: len(tiles.letters)]
            named[named < 0.75] = 0.75  # so that a letter's line can be followed
            drawn = lines.graded(cuts, tiles.keys, strengths)
            marks += board.show(board.outputs(state), drawn)
            return marks + lines.letters(cuts, tiles.keys, tiles.letters)

        return Placed(still, at, {"fit": board.plot})

    def _bias(self, state: State, tiles: Tiles) -> Mark:
        text = self.look.say("planes.bias", bias=tiles.written(float(last_weights(state)[1][0])))
        mark = self.letter(
            text, tiles.cells[0].left, tiles.bottom + 11, 15, self.theme.ink, room=_BIAS - 6
        )
        return mark.meaning("bias")


class UnitTiles(Units):
    """The tiles alone, for a picture in which a neighbour shows their sum."""

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        still: list[Mark] = []
        room = box.inset(top=50) if panel.full else box
        if panel.full:
            heading = self.letter.paragraph(self.counted(self.each(), room), box.width, LABEL)
            lines = heading.at(box.left, box.top + max(22, heading.height) / 2)
            still += [line.meaning("heading") for line in lines]
            box = box.inset(top=max(22, heading.height) + 8)
        most = shown_count(self.hidden.count, room)
        tiles = Tiles(self.subject, self.hidden, box, self.limits_in(panel), False, most)

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            return [*tiles.maps(tiles.respond(state), state), *tiles.over, *tiles.footers(state)]

        return Placed([*still, *tiles.still], at)
