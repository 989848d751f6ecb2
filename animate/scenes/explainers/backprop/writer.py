"""Writing the working down, line by line, on the diagram and the worksheet."""

from collections.abc import Hashable, Iterator

from animate.marks.kinds import Mark, Text, Unit, Weight
from animate.scenes.explainers.backprop.arithmetic import Equation, Number
from animate.scenes.explainers.backprop.diagram import Diagram
from animate.scenes.explainers.backprop.side_picture import Found, SidePicture
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.backprop.working import Line, Part
from animate.scenes.explainers.backprop.worksheet import Written
from animate.scenes.explainers.shots import Named, Shot, named
from animate.scenes.explainers.stages import Move


def moves(line: Line) -> list[Move]:
    """One for each shot that the Writer makes of a line. Each number comes as it is read out."""
    if line.equation is None:
        return [Move(0.7, 0.5)]
    operands = [Move(0.4, 0.3)] * len(line.equation.operands)
    return [Move(0.5, 0.4), *operands, Move(0.2, 0.6), Move(0.5, 0.8)]


def _identity(mark: Mark) -> str:
    """The same for one number, wherever on a sheet it is written."""
    return f"{mark.role} {mark.key}"


class Writer:
    """What is written so far. Each change to it is a shot."""

    def __init__(self, diagram: Diagram, side: SidePicture, symbols: Symbols) -> None:
        self._diagram, self._side, self._symbols = diagram, side, symbols
        self._found = Found()
        self._beside = side.marks(self._found)
        self._boxes = diagram.boxes()
        self._arrows: Named = {}
        self._grounds: Named = {}
        self._numbers: Named = {}
        self._sheet: Named = {}
        self._earlier: Named = {}  # numbers on the sheet that a later equation may use

    def opening(self, marks: list[Text]) -> Shot:
        symbols = self._symbols
        units = [unit for layer in symbols.drawn[1:] for unit in symbols.followed(layer)]
        given = [*map(symbols.value, symbols.followed(0)), symbols.target()]
        for number in [*given, *map(symbols.weight, symbols.weights()), *map(symbols.bias, units)]:
            self._put(number)
        self._sheet = named("opening", marks)
        return self._shot({})

    def work(self, part: Part, written: list[Written]) -> Iterator[Shot]:
        """The shots of one stage. `written` has the marks of its equations."""
        self._earlier = {_identity(mark): mark for mark in self._sheet.values()}
        self._sheet, self._arrows = {}, {}
        if part.name == "step":
            self._rub_out_values()
        unwritten = iter(written)
        for line in part.lines:
            if part.name == "again":  # only the newest arrows are kept, as the values pass
                self._arrows = {}
            origins = self._send(line, part.backward)
            if line.equation:
                text = next(unwritten)
                yield from self._write(line.equation, text, origins)
                origins = {self._put(line.equation.result): text.result}
            for number in line.also:
                self._put(number)
            if line is part.lines[-1]:
                self._note_progress(part)
            yield self._shot(origins)

    def _send(self, line: Line, backward: bool) -> Named:
        """Adds a line's arrows, and gives the origins of those that are new."""
        arrows, origins = self._diagram.arrows(line.links, backward)
        new = {name: origin for name, origin in origins.items() if name not in self._arrows}
        self._arrows = arrows | self._arrows
        return new

    def _write(self, equation: Equation, text: Written, origins: Named) -> Iterator[Shot]:
        """The formula, then each number from where it stands in the diagram, then the result."""
        group = id(text)
        self._sheet |= named((group, "formula"), text.formula)
        for at, (number, mark) in enumerate(zip(equation.operands, text.operands)):
            # A number that is not in the diagram moves at once, as its sheet may be wiped.
            earlier = self._earlier.get(_identity(mark))
            if earlier and not self._source(number):
                self._sheet[group, at], origins[group, at] = mark, earlier
        yield self._shot(origins)

        for at, (number, mark) in enumerate(zip(equation.operands, text.operands)):
            source = self._source(number)
            self._sheet[group, at] = mark
            yield self._shot({(group, at): source} if source else {})

        self._sheet[group, "result"] = text.result
        self._earlier[_identity(text.result)] = text.result
        yield self._shot({})

    def _source(self, number: Number) -> Text | None:
        spot = self._diagram.spot(number)
        return self._diagram.written(number) if spot else None

    def _put(self, number: Number) -> Hashable | None:
        spot = self._diagram.spot(number)
        self._numbers.pop(spot, None)
        self._grounds.pop((spot, "ground"), None)
        if mark := self._source(number):
            self._numbers[spot] = mark
            if isinstance(number.key, Weight):
                self._grounds[spot, "ground"] = self._diagram.ground(mark)
        return spot

    def _rub_out_values(self) -> None:
        """Once the weights move, what was worked out from them no longer holds."""
        for spot, mark in list(self._numbers.items()):
            computed = mark.role == "value" and isinstance(mark.key, Unit) and mark.key.layer > 0
            if computed or mark.role == "loss":
                del self._numbers[spot]

    def _note_progress(self, part: Part) -> None:
        found = self._found
        if part.name == "output":
            found = found._replace(prediction=self._symbols.regression)
        elif part.name == "loss":
            found = found._replace(prediction=True, error=True)
        elif part.name == "step":
            found = found._replace(step=True)
        elif part.name == "again":
            self._numbers["earlier loss"] = self._diagram.earlier_loss(self._symbols.earlier_loss())
        if found != self._found:
            self._found, self._beside = found, self._side.marks(found)

    def _shot(self, origins: Named) -> Shot:
        return Shot(
            self._beside | self._arrows | self._boxes | self._grounds | self._numbers | self._sheet,
            origins,
        )
