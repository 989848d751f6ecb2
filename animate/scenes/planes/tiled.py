"""What the scenes share that show the last hidden layer as tiles, beside a board or above it."""

from dataclasses import replace
from typing import NamedTuple

from animate.marks.box import Box
from animate.marks.kinds import Mark
from animate.marks.legend import line_entry
from animate.model.run import Run
from animate.scenes.base import Panel
from animate.scenes.planes import headings, key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.boards.base import Board
from animate.scenes.planes.hidden import Hidden
from animate.scenes.planes.lines import Lines
from animate.scenes.planes.tiles import Tiles, shown_count
from animate.style.look import Look


class Layout(NamedTuple):
    still: list[Mark]
    tiles: Tiles
    board: Board
    lines: Lines | None  # if each unit has a line
    full: bool


class TiledScene(BoardScene):
    def __init__(self, run: Run, look: Look, name: str) -> None:
        super().__init__(run, look)
        self.hidden = hidden = Hidden(run, name)
        inputs = self.subject.inputs
        self.lined = hidden.direct and hidden.activation != "linear" and inputs <= 2
        self.facts = {
            "units": look.units(hidden.count, hidden.activation),
            "result": look.say(f"planes.result.{self.outcome}"),
            "rows": len(run.data.y),
        }

    def counted(self, heading: str, box: Box) -> str:
        """A heading of the tiles, which says so if only some of them are shown."""
        count, shown = self.hidden.count, shown_count(self.hidden.count, box)
        if shown == count:
            return heading
        note = self.look.say("planes.largest", shown=shown, count=count)
        return self.look.say("note", text=heading, note=note)

    def note(self, footed: bool) -> str:
        """What is said under the tiles, which have their weights beneath them or not."""
        raise NotImplementedError

    def lay_out(self, box: Box, panel: Panel, texts: tuple[str, str], spare: float = 0) -> Layout:
        """`texts` head the tiles and the board. `spare` is a width kept free under the tiles."""
        subject, hidden, limits = self.subject, self.hidden, self.limits_in(panel)
        if not self.roomy(box, panel):
            first, second = self._halves(box, 8)
            tiles = Tiles(subject, hidden, first, limits, False, shown_count(hidden.count, first))
            board = self.board(second, replace(panel, detail="brief"))
            lines = Lines(board) if self.lined else None
            return Layout([*tiles.still, *board.still], tiles, board, lines, False)

        items = self.items()
        if self.lined:
            items.append(line_entry(self.look.say("planes.line"), self.theme.ink, 1))
        still, box = key.under(items, self.letter, box)
        first, second = self._halves(box, 20)
        room = first.inset(top=44, bottom=36)
        heading, count = self.counted(texts[0], room), shown_count(hidden.count, room)
        heads, (first, second) = headings.steps(self.letter, (heading, texts[1]), (first, second))

        # The note stands beside what is spare if it can, and else under it.
        beside = self.letter.fits(self.note(footed=True), first.width - spare - 12)
        indent, drop = (spare, 0) if beside or not spare else (0, 18)
        width = first.width - indent
        height = self.letter.paragraph(self.note(footed=True), width, headings.NOTE).height
        tiles = Tiles(
            subject, hidden, first.inset(0, 8, 0, height + drop + 3), limits, self.lined, count
        )
        note = self.letter.paragraph(self.note(bool(tiles.footer)), width, headings.NOTE)
        y = tiles.bottom + drop + 3 + note.height / 2
        heads += [line.meaning("note") for line in note.at(first.left + indent, y)]
        board = self.board(second, panel)
        lines = Lines(board) if self.lined else None
        return Layout([*still, *heads, *tiles.still, *board.still], tiles, board, lines, True)

    def _halves(self, box: Box, gap: float) -> tuple[Box, Box]:
        if box.width > 1.15 * box.height:
            return box.columns(0.42 if self.hidden.count <= 4 else 0.49, gap)
        return box.rows(0.42 if self.hidden.count <= 6 else 0.48, 8)
