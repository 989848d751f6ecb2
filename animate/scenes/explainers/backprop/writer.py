"""Writing the working down, line by line, on the diagram and the worksheet."""

from collections.abc import Hashable, Iterator

from animate.marks.kinds import Text, Unit, Weight, rectangle
from animate.scenes.explainers.backprop.arithmetic import Number
from animate.scenes.explainers.backprop.diagram import Diagram
from animate.scenes.explainers.backprop.forward import Part
from animate.scenes.explainers.backprop.side_picture import Found, SidePicture
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.backprop.worksheet import Written
from animate.scenes.explainers.shots import Named, Shot, named


class Writer:
    """What is written so far. Each change to it is a shot."""

    def __init__(self, diagram: Diagram, side: SidePicture, symbols: Symbols) -> None:
        self._diagram, self._side, self._symbols = diagram, side, symbols
        self._found = Found()
        self._beside = side.marks(self._found)
        self._boxes = diagram.boxes()
        self._arrows: Named = {}
        self._gaps: Named = {}
        self._numbers: Named = {}
        self._sheet: Named = {}

    def opening(self, marks: list[Text]) -> Shot:
        symbols = self._symbols
        units = [unit for layer in symbols.drawn[1:] for unit in symbols.followed(layer)]
        given = [*map(symbols.value, symbols.followed(0)), symbols.target()]
        for number in [*given, *map(symbols.weight, symbols.weights()), *map(symbols.bias, units)]:
            self._put(number)
        self._sheet = named("opening", marks)
        return self._shot({})

    def work(self, part: Part, written: list[Written]) -> Iterator[Shot]:
        earlier = {mark.role + str(mark.key): mark for mark in self._sheet.values()}
        self._sheet, self._arrows = {}, {}
        if part.name == "step":
            self._rub_out_values()
        sheets = iter(written)
        for at, line in enumerate(part.lines):
            if part.name == "again":
                self._arrows = {}
            arrows, origins = self._diagram.arrows(line.links, part.backward)
            for name in arrows.keys() & self._arrows.keys():
                del arrows[name], origins[name]
            self._arrows |= arrows
            if line.equation:
                text, name = next(sheets), (id(part), at)
                self._sheet |= named((name, "formula"), text.formula)
                for place, (number, mark) in enumerate(zip(line.equation.operands, text.operands)):
                    self._sheet[name, place] = mark
                    if source := self._source(number) or earlier.get(mark.role + str(mark.key)):
                        origins[name, place] = source
                yield self._shot(origins)
                self._sheet[name, "result"] = earlier[text.result.role + str(text.result.key)] = (
                    text.result
                )
                origins = {}
                if (spot := self._put(line.equation.result)) is not None:
                    origins[spot] = text.result
            for number in line.also:
                if not line.equation or number != line.equation.result:
                    self._put(number)
            if at == len(part.lines) - 1:
                self._note_progress(part)
            yield self._shot(origins)

    def _source(self, number: Number) -> Text | None:
        spot = self._diagram.spot(number)
        return self._diagram.written(number) if spot else None

    def _put(self, number: Number) -> Hashable | None:
        spot = self._diagram.spot(number)
        self._numbers.pop(spot, None)
        self._gaps.pop((spot, "gap"), None)
        if mark := self._source(number):
            self._numbers[spot] = mark
            if isinstance(number.key, Weight):  # its line would read as a minus sign
                gap = mark.box.inset(-2.5, -0.5, -2.5, -0.5)
                self._gaps[spot, "gap"] = rectangle(gap, self._diagram.background)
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
            self._beside | self._arrows | self._boxes | self._gaps | self._numbers | self._sheet,
            origins,
        )
