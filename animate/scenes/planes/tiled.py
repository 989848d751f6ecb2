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

    def lay_out(
        self, box: Box, panel: Panel, texts: tuple[str, str], note: str, spare: float = 0
    ) -> Layout:
        """`texts` head the tiles and the board. `spare` is a height kept free under the tiles."""
        still: list[Mark] = []
        full = panel.full and box.width > 300 and box.height > 220
        if full:
            items = self.items()
            if self.lined:
                items.append(line_entry(self.look.say("planes.line"), self.theme.ink, 1))
            still, box = key.under(items, self.letter, box)
        if box.width > 1.15 * box.height:
            first, second = box.columns(0.42 if self.hidden.count <= 4 else 0.49, 20 if full else 8)
        else:
            first, second = box.rows(0.38 if self.hidden.count <= 6 else 0.48, 8)
        most = shown_count(self.hidden.count, first)
        if full:
            room = first.inset(top=50, bottom=24 + spare)
            most, texts = (
                shown_count(self.hidden.count, room),
                (self.counted(texts[0], room), texts[1]),
            )
            heads, (first, second) = headings.steps(self.letter, texts, (first, second))
            foot, (first,) = headings.notes(self.letter, [note], [first])
            still += heads + foot
            first = first.inset(top=8, bottom=spare)
        limits = self.limits_in(panel)
        tiles = Tiles(self.subject, self.hidden, first, limits, full and self.lined, most)
        board = self.board(second, panel if full else replace(panel, detail="brief"))
        lines = Lines(board) if self.lined else None
        return Layout([*still, *tiles.still, *board.still], tiles, board, lines, full)
