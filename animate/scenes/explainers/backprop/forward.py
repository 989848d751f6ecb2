"""The working of backprop's forward pass: from one data point to its loss."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from animate.marks.kinds import Unit, Weight
from animate.model.activations import FUNCTIONS
from animate.model.run import Run
from animate.scenes.explainers.backprop.arithmetic import Equation, Number, products
from animate.scenes.explainers.backprop.example import Example
from animate.scenes.explainers.backprop.symbols import LOSS, TARGET, Link, Symbols
from animate.scenes.planes.inks import Inks
from animate.style.look import Look


@dataclass(frozen=True)
class Line:
    """A line of working: an equation, the way that it takes through the network, or both."""

    equation: Equation | None = None
    links: Sequence[Link] = ()
    also: Sequence[Number] = ()  # found in the same way, and only written in the diagram


@dataclass(frozen=True)
class Part:
    """The working of one stage."""

    name: str
    caption: str
    lines: Sequence[Line] = field(default_factory=list)
    backward: bool = False

    @property
    def equations(self) -> list[Equation]:
        return [line.equation for line in self.lines if line.equation]


class Forward:
    def __init__(self, run: Run, example: Example, symbols: Symbols, look: Look) -> None:
        self._run, self._example, self._symbols, self._look = run, example, symbols, look
        self._before, self._say = example.before, look.say
        self._classes = Inks(run, look).names

    def parts(self) -> list[Part]:
        last = self._symbols.last
        parts = [self._point()]
        if last > 1:
            parts += self._first_layer()
        if last > 3:
            lines = [self.whole(layer, self._symbols.value) for layer in range(2, last - 1)]
            parts.append(Part("onward", self._say("backprop.onward"), lines[:1]))
        if last > 2:
            parts.append(self._last_layer())
        return [*parts, self._output(), self._loss()]

    def links(self, layer: int, targets: Sequence[Unit] = ()) -> list[Link]:
        """The lines into some of a layer's nodes, or into all."""
        column = self._symbols.column
        return [(a, b) for a in column(layer - 1) for b in targets or column(layer)]

    def whole(self, layer: int, number: Callable[[Unit], Number]) -> Line:
        return Line(None, self.links(layer), [*map(number, self._symbols.followed(layer))])

    def _point(self) -> Part:
        symbols, say, iteration = self._symbols, self._say, self._example.iteration
        scaling, data, row = self._run.scaling, self._run.data, self._example.row
        assert scaling
        unit = symbols.focus(0)
        at = unit.number
        x, name = (
            float(data.x[row, at]),
            say("backprop.days" if data.inputs[at].dates else "backprop.raw"),
        )
        if at in scaling.logged:
            x, name = math.log10(x), f"log₁₀({name})"
        rescalings = [(name, x, scaling.x_mean[at], scaling.x_spread[at], symbols.value(unit))]
        if symbols.regression:
            y = float(data.y[row])
            rescalings.append(
                (say("backprop.raw"), y, scaling.y_mean, scaling.y_spread, symbols.target())
            )
        lines = []
        for name, value, mean, spread, result in rescalings:
            if value != result.value:
                given = Number(name, value, "raw", result.key)
                less = Number(say("backprop.mean"), float(mean), "mean", result.key)
                over = Number(say("backprop.spread"), float(spread), "spread", result.key)
                terms = ("(", given, "−", less, ")", "÷", over)
                lines.append(Line(Equation(terms, result, lambda v, m, s: (v - m) / s)))
        caption = self._look.sentences(
            say("backprop.point.later", at=iteration) if iteration else say("backprop.point"),
            say("backprop.point.scaled" if lines else "backprop.point.weights"),
        )
        return Part("point", caption, lines)

    def _first_layer(self) -> list[Part]:
        symbols, unit = self._symbols, self._symbols.focus(1)
        function = FUNCTIONS[self._before.layer(1).activation].value
        terms = (f"{symbols.of_function(1)}(", symbols.sum(unit), ")")
        bend = Equation(terms, symbols.value(unit), lambda z: float(function(np.array(z))))
        key = "backprop.unit" if len(self._before.x) == 1 else "backprop.unit.inputs"
        lines = [Line(self._weighted_sum(unit), self.links(1, [unit])), Line(bend)]
        parts = [Part("unit", self._say(key, f=symbols.of_function(1)), lines)]

        others = [each for each in symbols.column(1) if each != unit]
        if others:
            shown = [each for each in others if each in symbols.followed(1)]
            written = shown[: 2 if len(self._before.x) == 1 else 1]
            lines = [Line(self._unit(each), self.links(1, [each])) for each in written]
            if left := others[len(written) :]:
                values = [symbols.value(each) for each in shown[len(written) :]]
                lines.append(Line(None, self.links(1, left), values))
            parts.append(Part("layer", self._say("backprop.layer"), lines))
        return parts

    def _last_layer(self) -> Part:
        symbols = self._symbols
        layer = symbols.last - 1
        unit = symbols.focus(layer)
        values = [*map(symbols.value, symbols.followed(layer))]
        line = Line(self._unit(unit), self.links(layer, [unit]), values)
        return Part("last", self._say("backprop.last" if layer > 2 else "backprop.onward"), [line])

    def _output(self) -> Part:
        symbols, classes = self._symbols, self._run.classes
        unit = symbols.focus(symbols.last)
        if classes is None:
            caption = self._say("backprop.output" if symbols.last > 1 else "backprop.output.line")
        elif symbols.has_target:
            caption = self._say("backprop.score", name=self._classes[1])
        else:
            caption = self._say("backprop.scores", name=self._classes[unit.number])
        return Part(
            "output", caption, [Line(self._weighted_sum(unit), self.links(unit.layer, [unit]))]
        )

    def _loss(self) -> Part:
        symbols = self._symbols
        unit = symbols.focus(symbols.last)
        value, links = symbols.value(unit), [(unit, LOSS), (TARGET, LOSS)]
        line = Line(self.loss_of(value, symbols.loss()), links)
        if symbols.regression:
            return Part("loss", self._say("backprop.loss"), [line])
        if symbols.has_target:
            terms = ("σ(", symbols.sum(unit), ")")
            chance = Equation(terms, value, lambda s: 1 / (1 + math.exp(-s)))
        else:
            scores = self._before.trace.prediction[0]
            total = Number("Σ exp(s)", float(np.exp(scores).sum()), "total")
            terms = ("exp(", symbols.sum(unit), ")", "÷", total)
            chance = Equation(terms, value, lambda s, total: math.exp(s) / total)
        first = Line(chance, also=[*map(symbols.value, symbols.followed(unit.layer))])
        return Part("loss", self._say("backprop.loss.classes"), [first, line])

    def loss_of(self, value: Number, loss: Number) -> Equation:
        """From the prediction, or from the probability that the output stands for."""
        if self._symbols.regression:
            terms = ("(", value, "−", self._symbols.target(), ")²")
            return Equation(terms, loss, lambda prediction, y: (prediction - y) ** 2)
        if self._symbols.target().value == 1:
            return Equation(("−ln(", value, ")"), loss, lambda p: -math.log(p))
        return Equation(("−ln(", "1", "−", value, ")"), loss, lambda p: -math.log1p(-p))

    def _weighted_sum(self, unit: Unit) -> Equation:
        symbols, layer = self._symbols, unit.layer - 1
        pairs = [
            (symbols.weight(Weight(source, unit)), symbols.value(source))
            for source in symbols.followed(layer)
        ]
        added = [symbols.bias(unit)]
        if others := symbols.unfollowed(layer):
            weights = self._before.layer(unit.layer).weights[others, unit.number]
            rest = float(weights @ self._before.values(layer)[others])
            added.insert(0, Number(symbols.others(layer), rest, "rest", unit))
        return products(pairs, added, symbols.sum(unit))

    def _unit(self, unit: Unit) -> Equation:
        """A hidden unit's sum and its activation, in one line."""
        inner = self._weighted_sum(unit)
        function = FUNCTIONS[self._before.layer(unit.layer).activation].value

        def work(*values: float) -> float:
            return float(function(np.array(inner.work(*values))))

        terms = (f"{self._symbols.of_function(unit.layer)}(", *inner.terms, ")")
        return Equation(terms, self._symbols.value(unit), work)
