"""How the hidden units make the prediction: each on its own, and all weighted and added."""

from animate.marks.box import Box
from animate.marks.kinds import Dots, Mark, points
from animate.marks.lettering import LABEL, SMALL
from animate.model.run import Run
from animate.model.state import State
from animate.scenes.base import WHOLE, Panel, Placed
from animate.scenes.beats import Moment
from animate.scenes.planes import key
from animate.scenes.planes.base import BoardScene
from animate.scenes.planes.hidden import Hidden, last_weights
from animate.scenes.planes.lines import Lines
from animate.scenes.planes.tiles import Tiles, shown_count
from animate.style.look import Look

_SHAPES = {
    **dict.fromkeys(("sigmoid", "tanh"), "step"),
    **dict.fromkeys(("relu", "leaky-relu", "gelu", "softplus", "silu"), "ramp"),
    "sine": "wave",
    "gaussian": "ridge",
    "linear": "slope",
}


class HiddenScene(BoardScene):
    """Tiles of the last hidden layer, beside a board or above it."""

    name: str

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        self.hidden = hidden = Hidden(run, self.name)
        self.called = look.units(hidden.count, hidden.activation)
        self.lined = hidden.direct and hidden.activation != "linear" and self.subject.inputs <= 2

    def halves(self, box: Box, full: bool) -> tuple[Box, Box]:
        few = self.hidden.count <= 4
        if box.width > 1.15 * box.height:
            return box.columns(0.4 if few else 0.49, 20 if full else 8)
        return box.rows(0.34 if self.hidden.count <= 6 else 0.46, 10 if full else 6)

    def counted(self, text: str, box: Box) -> str:
        """A heading of the tiles, which says so if only some of them are shown."""
        count = self.hidden.count
        shown = shown_count(count, box.inset(top=44))
        if shown == count:
            return text
        note = self.look.say("planes.largest", shown=shown, count=count)
        return self.look.say("note", text=text, note=note)

    def steps(self, texts: tuple[str, str], boxes: tuple[Box, Box]) -> tuple[list[Mark], Box, Box]:
        """Two numbered headings, and what they leave of their boxes."""
        letter, theme = self.letter, self.theme
        found = [letter.paragraph(text, box.width - 27, LABEL) for text, box in zip(texts, boxes)]
        size = min(each.size for each in found)
        found = [letter.paragraph(text, box.width - 27, size) for text, box in zip(texts, boxes)]
        heights = [max(22, each.height) for each in found]
        if boxes[0].top == boxes[1].top:
            heights = [max(heights)] * 2
        marks: list[Mark] = []
        for number, (text, box, height) in enumerate(zip(found, boxes, heights), 1):
            x, y = box.left + 10, box.top + height / 2
            marks.append(Dots(points(x, y), 10, theme.ink))
            marks.append(letter(str(number), x, y, 14, theme.background, bold=True, align=0.5))
            marks += text.at(x + 17, y, theme.ink)
        marks = [mark.meaning("heading") for mark in marks]
        return marks, boxes[0].inset(top=heights[0] + 8), boxes[1].inset(top=heights[1])

    def under(self, box: Box, lined: bool) -> tuple[list[Mark], Box]:
        """The key along the bottom, and the rest of the box."""
        subject = self.subject
        items = [*subject.names(), *self.board_type.key(subject), *subject.notes()]
        if lined:
            items.append(key.Entry(self.look.say("planes.line"), key.stroke(self.theme.ink, 1)))
        return key.under(items, self.letter, box)


class Units(HiddenScene):
    name = "units"

    def __init__(self, run: Run, look: Look) -> None:
        super().__init__(run, look)
        subject, hidden = self.subject, self.hidden
        result = "prediction" if subject.inputs > 2 else f"{self.board_type.kind}.{self.goal}"
        self._result = result
        form = "one" if hidden.count == 1 else "deep" if hidden.layer > 1 else "many"
        self.title = look.say(
            f"planes.units.{form}", units=self.called, result=look.say(f"planes.result.{result}")
        )
        self.alt = look.say(
            "planes.units.alt",
            units=self.called,
            rows=len(run.data.y),
            result=look.say(f"planes.result.{result}"),
        )

    def each(self) -> str:
        """What one unit does."""
        subject, hidden = self.subject, self.hidden
        if subject.inputs > 2:
            return self.look.say(f"planes.each.bars.{self.goal}")
        if subject.inputs == 1:
            return self.look.say("planes.each.curve")
        shape = _SHAPES.get(hidden.activation or "") if hidden.direct else None
        return self.look.say(f"planes.each.{shape or 'map'}")

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        still: list[Mark] = []
        full = panel.full and box.width > 300 and box.height > 220
        if full:
            still, box = self.under(box, self.lined)
        left, right = self.halves(box, full)
        if full:
            summed = self.look.say(f"planes.summed.{self._result}")
            headings, left, right = self.steps(
                (self.counted(self.each(), left), summed), (left, right)
            )
            still += headings
        biased = full and self.run.task.outputs == 1
        limits = self.limits_in(panel)
        tiles = Tiles(
            self.subject,
            self.hidden,
            left.inset(bottom=20 if biased else 0),
            limits,
            full and self.lined,
        )
        board = self.board(right, panel if full else Panel(panel.limits, detail="brief"))
        lines = Lines(board) if self.lined else None

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            response = tiles.respond(state)
            marks = [*tiles.maps(response, state), *tiles.over, *tiles.footers(state)]
            if biased:
                marks.append(self._bias(state, tiles))
            if lines is None:
                return marks + board.show(board.outputs(state))
            cuts, drawn = lines.cuts(state, tiles.units.tolist()), []
            for cut, unit, strength in zip(cuts, tiles.keys, tiles.strengths(response, state)):
                drawn += lines.line(cut, unit, 1, 0.1 + 0.5 * strength)
            marks += board.show(board.outputs(state), drawn)
            return marks + lines.letters(cuts, tiles.keys, tiles.letters)

        return Placed([*still, *tiles.still, *board.still], at, {"fit": board.plot})

    def _bias(self, state: State, tiles: Tiles) -> Mark:
        text = self.look.say("planes.bias", bias=tiles.written(float(last_weights(state)[1][0])))
        mark = self.letter(text, tiles.cells[0].left, tiles.bottom + 11, SMALL - 1, self.theme.ink)
        return mark.meaning("bias")


class UnitTiles(Units):
    """The tiles alone, for a picture in which a neighbour shows their sum."""

    def place(self, box: Box, panel: Panel = WHOLE) -> Placed:
        still: list[Mark] = []
        if panel.full:
            heading = self.letter.paragraph(self.counted(self.each(), box), box.width, LABEL)
            lines = heading.at(box.left, box.top + max(22, heading.height) / 2)
            still += [line.meaning("heading") for line in lines]
            box = box.inset(top=max(22, heading.height) + 8)
        tiles = Tiles(self.subject, self.hidden, box, self.limits_in(panel), named=False)

        def at(moment: Moment) -> list[Mark]:
            state = self.run.state(moment.step)
            return [*tiles.maps(tiles.respond(state), state), *tiles.over, *tiles.footers(state)]

        return Placed([*still, *tiles.still], at)
