"""What the scenes share that show the last hidden layer as tiles, beside a board or above it."""

from dataclasses import replace
from typing import NamedTuple

from animate.marks.box import Box
from animate.marks.kinds import Mark, Text
from animate.marks.legend import line_entry
from animate.model.run import Run
from animate.scenes.base import Panel
from animate.scenes.planes import grid, headings, key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.hidden import Hidden, telling
from animate.scenes.planes.letters import Letters
from animate.scenes.planes.lines import Lines
from animate.scenes.planes.tiles import Tiles
from animate.style.look import Look

# What a unit of the first layer looks like over a plane.
_SHAPES = {
    **dict.fromkeys(("sigmoid", "tanh"), "step"),
    **dict.fromkeys(("relu", "leaky-relu", "gelu", "softplus", "silu"), "ramp"),
    "sine": "wave",
    "gaussian": "ridge",
    "linear": "slope",
}


class Layout(NamedTuple):
    still: list[Mark]
    tiles: Tiles
    board: Board
    lines: Lines | None = None  # if each unit has a line
    letters: Letters | None = None  # if there is room for them too


class TiledScene(BoardScene):
    def __init__(self, run: Run, look: Look, name: str) -> None:
        super().__init__(run, look)
        self.hidden = hidden = Hidden(run, name)
        self.lined = hidden.direct and hidden.activation != "linear" and self.subject.inputs <= 2
        self.facts = {
            "units": look.units(hidden.count, hidden.activation),
            "result": look.say(f"planes.result.{self.outcome}"),
        }

    def items(self) -> list[key.Item]:
        if not self.lined:
            return super().items()
        return [*super().items(), line_entry(self.look.say("planes.line"), self.theme.ink, 1)]

    def each(self) -> str:
        """What one tile shows."""
        say, inputs, hidden = self.look.say, self.subject.inputs, self.hidden
        if inputs > 2:
            return say(f"planes.each.bars.{self.goal}", name=self.subject.output)
        if inputs == 1:
            return say("planes.each.curve")
        shape = _SHAPES.get(hidden.activation or "") if hidden.direct else None
        return say(f"planes.each.{shape or 'map'}")

    def note(self, footed: bool) -> str:
        """What is said under the tiles, which have their weights beneath them or not."""
        raise NotImplementedError

    def counted(self, heading: str, shown: int) -> str:
        """A heading of the tiles, which says so if only some of them are shown."""
        if shown == self.hidden.count:
            return heading
        note = self.look.say("planes.largest", shown=shown, count=self.hidden.count)
        return self.look.say("note", text=heading, note=note)

    def lay_out(self, box: Box, panel: Panel, texts: tuple[str, str], spare: float = 0) -> Layout:
        """`texts` head the tiles and the board. `spare` is a width kept free under the tiles."""
        if self.roomy(box, panel):
            still, tiles, board = self._full(box, panel, texts, spare)
        else:
            beside = box.width > 1.15 * box.height
            first, second = box.columns(0.44, 8) if beside else box.rows(0.44, 6)
            board = self.board(second, replace(panel, detail="brief"))
            still, tiles = self.bare_tiles(first, panel, board.plot.area)
        still = [*still, *tiles.still, *board.still]
        if not self.lined:
            return Layout(still, tiles, board)
        lines, letters = Lines(board, tiles.units.tolist()), None
        if tiles.cells[0].height >= 30 and board.plot.area.height >= 120:
            letters = Letters(self.letter, lines, tiles.cells, board.room, telling(self.run))
        return Layout(still, tiles, board, lines, letters)

    def bare_tiles(self, box: Box, panel: Panel, like: Box | None) -> tuple[list[Mark], Tiles]:
        """Tiles with no words, unless some are left out."""
        subject, hidden, said = self.subject, self.hidden, list[Mark]()
        shown = grid.shown_count(subject, hidden.count, box)
        if shown < hidden.count:
            text = self.look.say("planes.largest", shown=shown, count=hidden.count)
            said, box = headings.aside(self.letter, text, box)
        return said, Tiles(subject, hidden, box, self.limits_in(panel), shown, like)

    def _full(
        self, box: Box, panel: Panel, texts: tuple[str, str], spare: float
    ) -> tuple[list[Mark], Tiles, Board]:
        keyed, box = key.under(self.items(), self.letter, box)
        if box.wide:
            first, second = box.columns(0.42 if self.hidden.count <= 4 else 0.49, 20)
        else:
            first, second = box.rows(0.45, 8)
        shown = grid.shown_count(self.subject, self.hidden.count, first.inset(top=44, bottom=36))
        texts = self.counted(texts[0], shown), texts[1]
        heads, rests = headings.steps(self.letter, texts, (first, second))
        board = self.board(rests[1], panel)
        drop = min(board.plot.area.top - rests[1].top, 18) if box.wide else 8  # to be level with it
        tiles, said = self._noted(rests[0].inset(top=drop), panel, shown, board, spare)

        bottom = max([tiles.bottom + (20 if spare else 0), *(line.box.bottom for line in said)])
        if not box.wide and bottom + 20 < first.bottom:  # the board takes what the tiles leave
            second = second._replace(top=bottom + 12)
            heads, rests = headings.steps(self.letter, texts, (first, second))
            board = self.board(rests[1], panel)
        return [*keyed, *heads, *(line.meaning("note") for line in said)], tiles, board

    def _noted(
        self, box: Box, panel: Panel, shown: int, board: Board, spare: float
    ) -> tuple[Tiles, list[Text]]:
        """Tiles over their note, which stands beside what is spare if it can, and else under it."""
        letter, indent, drop = self.letter, spare, 3
        if spare and not letter.fits(self.note(footed=True), box.width - spare - 12):
            indent, drop = 0, 21
        width = box.width - indent
        height = letter.paragraph(self.note(footed=True), width, headings.NOTE).height
        room, limits = box.inset(bottom=height + drop), self.limits_in(panel)
        tiles = Tiles(self.subject, self.hidden, room, limits, shown, board.plot.area)
        note = letter.paragraph(self.note(bool(tiles.footer)), width, headings.NOTE)
        return tiles, note.at(box.left + indent, tiles.bottom + drop + note.height / 2)
