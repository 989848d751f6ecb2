"""How the hidden units make the prediction: each on its own, and all weighted and added."""

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.lettering import LABEL
from animate.marks.plot import ROW
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.planes import footers, grid
from animate.scenes.planes.hidden import last_weights
from animate.scenes.planes.lines import Pen
from animate.scenes.planes.tiled import TiledScene
from animate.scenes.planes.tiles import Tiles
from animate.style.look import Look

_BIAS = 112  # the room for the bias, under the tiles


class Units(TiledScene):
    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look, "units")
        form = "deep" if self.hidden.layer > 1 else "many"
        if self.hidden.count == 1:
            form = "one"
        self.title = look.say(f"planes.units.{form}", **self.facts)
        self.alt = self.described(look.say("planes.units.alt", **self.facts))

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
        biased = self.run.task.outputs == 1 and self.roomy(box, panel)
        texts = self.each(), self.look.say(f"planes.summed.{self.outcome}")
        still, tiles, board, lines, letters = self.lay_out(
            box, panel, texts, _BIAS if biased else 0
        )

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            response, outputs = tiles.respond(state), board.outputs(state)
            marks = tiles.show(response, state)
            if biased:
                marks.append(self._bias(state, tiles))
            if lines is None:
                return [*marks, *board.show(outputs)]
            ink, cuts = self.theme.ink, lines.cuts(state)
            pens = [Pen(1, 0.45 * strength, ink) for strength in tiles.strengths(response, state)]
            if letters is None:
                return [*marks, *board.show(outputs, lines.draw(cuts, pens))]
            for lettered in letters.names:
                pens[lettered] = Pen(1.2, 0.7, ink)
            marks += [*letters.on_tiles, *board.show(outputs, lines.draw(cuts, pens))]
            return [*marks, *letters.on_lines(cuts)]

        return Placed(still, at, {"fit": board.plot})

    def _bias(self, state: State, tiles: Tiles) -> Mark:
        bias = footers.written(float(last_weights(state)[1][0]), self.hidden.largest)
        text, left = self.look.say("planes.bias", bias=bias), tiles.cells[0].left
        mark = self.letter(text, left, tiles.bottom + 11, 15, self.theme.ink, room=_BIAS - 4)
        return mark.meaning("bias")


class UnitTiles(Units):
    """The tiles alone, for a picture in which a neighbour shows their sum."""

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        if panel.full:
            said, tiles = self._headed(box, panel)
        else:
            said, tiles = self.bare_tiles(box, panel, None)

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            return tiles.show(tiles.respond(state), state)

        return Placed([*said, *tiles.still], at)

    def _headed(self, box: Box, panel: Panel) -> tuple[list[Mark], Tiles]:
        shown = grid.shown_count(self.subject, self.hidden.count, box.inset(top=2 * ROW))
        heading = self.letter.paragraph(self.counted(self.each(), shown), box.width, LABEL)
        height = max(ROW, heading.height)
        lines = heading.at(box.left, box.top + height / 2)
        room, limits = box.inset(top=height + 6), self.limits_in(panel)
        tiles = Tiles(self.subject, self.hidden, room, limits, shown)
        return [line.meaning("heading") for line in lines], tiles
