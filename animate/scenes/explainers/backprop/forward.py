"""The working of backprop's forward pass: from one data point to its loss."""

import math

import numpy as np

from animate.marks.kinds import Unit, Weight
from animate.model.activations import FUNCTIONS
from animate.model.run import Run
from animate.scenes.explainers.backprop.arithmetic import Equation, Number, products
from animate.scenes.explainers.backprop.example import Example
from animate.scenes.explainers.backprop.symbols import Symbols
from animate.scenes.explainers.backprop.working import Line, Part
from animate.scenes.explainers.notation import definition
from animate.scenes.planes.inks import Inks
from animate.style.look import Look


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
            parts.append(self._onward())
        if last > 2 and not self._symbols.skipped:
            parts.append(self._last_layer())
        return [*parts, self._output(), self._loss()]

    def _point(self) -> Part:
        symbols, say, iteration = self._symbols, self._say, self._example.iteration
        scaling, data, row = self._run.scaling, self._run.data, self._example.row
        assert scaling
        unit = symbols.focus(0)
        at = unit.number
        x = float(data.x[row, at])
        name = say("backprop.days" if data.inputs[at].dates else "backprop.raw")
        if at in scaling.logged:
            x, name = math.log10(x), f"log₁₀({name})"
        lines = self._rescaled(
            name, x, scaling.x_mean[at], scaling.x_spread[at], symbols.value(unit)
        )
        if symbols.regression:
            y, name = float(data.y[row]), say("backprop.raw")
            lines += self._rescaled(name, y, scaling.y_mean, scaling.y_spread, symbols.target())
        opening = "backprop.point.later" if iteration else "backprop.point"
        if not iteration and self._run.about.model is not None:  # it may have been trained before
            opening = "backprop.point.recorded"
        caption = self._look.sentences(
            say(opening, at=iteration),
            say("backprop.point.scaled" if lines else "backprop.point.weights"),
        )
        return Part("point", caption, lines)

    def _rescaled(
        self, name: str, value: float, mean: float, spread: float, result: Number
    ) -> list[Line]:
        """From the data's units to the network's, if they differ."""
        if value == result.value:
            return []
        given = Number(name, value, "raw", result.key)
        less = Number(self._say("backprop.mean"), float(mean), "mean", result.key)
        over = Number(self._say("backprop.spread"), float(spread), "spread", result.key)
        terms = ("(", given, "−", less, ")", "÷", over)
        return [Line(Equation(terms, result, lambda value, mean, spread: (value - mean) / spread))]

    def _first_layer(self) -> list[Part]:
        symbols, unit = self._symbols, self._symbols.focus(1)
        key = "backprop.sum" if len(self._before.x) == 1 else "backprop.sum.inputs"
        summed = Line(self._weighted_sum(unit), symbols.links(1, [unit]))
        function = definition(self._before.layer(1).activation) or symbols.of_function(1)
        parts = [
            Part("sum", self._say(key, z=symbols.of_sum(unit)), [summed]),
            Part(
                "bend",
                self._say("backprop.bend", f=function),
                [Line(self._bend(unit), summed.links)],
            ),
        ]

        others = [each for each in symbols.column(1) if each != unit]
        if others:
            shown = [each for each in others if each in symbols.followed(1)]
            written = shown[: 2 if len(self._before.x) == 1 else 1]
            lines = [Line(self._unit(each), symbols.links(1, [each])) for each in written]
            if left := others[len(written) :]:
                values = [symbols.value(each) for each in shown[len(written) :]]
                lines.append(Line(None, symbols.links(1, left), values))
            parts.append(Part("layer", self._say("backprop.layer"), lines))
        return parts

    def _onward(self) -> Part:
        """Through the second hidden layer, or through all that are skipped."""
        symbols = self._symbols
        reached = symbols.drawn[2]
        lines = [Line(None, symbols.links(2))] if symbols.skipped else []
        values = [*map(symbols.value, symbols.followed(reached))]
        lines.append(Line(None, symbols.links(reached), values))
        return Part("onward", self._say("backprop.onward"), lines)

    def _last_layer(self) -> Part:
        symbols = self._symbols
        layer = symbols.last - 1
        unit = symbols.focus(layer)
        values = [*map(symbols.value, symbols.followed(layer))]
        line = Line(self._unit(unit), symbols.links(layer, [unit]), values)
        return Part("last", self._say("backprop.last" if layer > 2 else "backprop.onward"), [line])

    def _output(self) -> Part:
        symbols, classes = self._symbols, self._run.classes
        unit = symbols.focus(symbols.last)
        lines = [Line(self._weighted_sum(unit), symbols.links(unit.layer, [unit]))]
        if symbols.plain_output:
            caption = self._say("backprop.output" if symbols.last > 1 else "backprop.output.line")
        elif classes is None:
            caption = self._say("backprop.output.bent", f=symbols.of_function(unit.layer))
            lines.append(Line(self._bend(unit)))
        elif symbols.has_target:
            caption = self._say("backprop.score", name=self._classes[1])
        else:
            caption = self._say("backprop.scores", name=self._classes[unit.number])
        return Part("output", caption, lines)

    def _loss(self) -> Part:
        symbols = self._symbols
        unit = symbols.focus(symbols.last)
        value = symbols.value(unit)
        line = Line(loss_of(symbols, value, symbols.loss()), symbols.into_loss([unit]))
        if symbols.regression:
            return Part("loss", self._say("backprop.loss"), [line])
        if symbols.has_target:
            terms = ("σ(", symbols.sum(unit), ")")
            chance = Equation(terms, value, lambda s: 1 / (1 + math.exp(-s)))
        else:
            chance = self._softmax(unit)
        first = Line(chance, also=[*map(symbols.value, symbols.followed(unit.layer))])
        return Part("loss", self._say("backprop.loss.classes"), [first, line])

    def _softmax(self, unit: Unit) -> Equation:
        """exp of one class's score, as a share of the same for all the classes."""
        symbols = self._symbols
        followed = symbols.followed(unit.layer)
        below: list[Number | str] = []
        for each in followed:
            below += ["+", "exp(", symbols.sum(each), ")"]
        if others := symbols.unfollowed(unit.layer):
            rest = float(np.exp(self._before.trace.prediction[0, others]).sum())
            below += ["+", Number(symbols.others(unit.layer), rest, "rest", unit)]

        def work(score: float, *values: float) -> float:
            scores, rest = values[: len(followed)], values[len(followed) :]
            return math.exp(score) / (sum(map(math.exp, scores)) + sum(rest))

        terms = ("exp(", symbols.sum(unit), ")", "÷", "(", *below[1:], ")")
        return Equation(terms, symbols.value(unit), work)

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

    def _bend(self, unit: Unit) -> Equation:
        """From a unit's sum to its value."""
        symbols, function = self._symbols, FUNCTIONS[self._before.layer(unit.layer).activation]
        terms = (f"{symbols.of_function(unit.layer)}(", symbols.sum(unit), ")")
        return Equation(terms, symbols.value(unit), lambda z: float(function.value(np.array(z))))

    def _unit(self, unit: Unit) -> Equation:
        """A hidden unit's sum and its activation, in one line."""
        inner = self._weighted_sum(unit)
        function = FUNCTIONS[self._before.layer(unit.layer).activation].value

        def work(*values: float) -> float:
            return float(function(np.array(inner.work(*values))))

        terms = (f"{self._symbols.of_function(unit.layer)}(", *inner.terms, ")")
        return Equation(terms, self._symbols.value(unit), work)


def loss_of(symbols: Symbols, value: Number, loss: Number) -> Equation:
    """From the prediction, or from the probability that the output stands for."""
    if symbols.regression:
        terms = ("(", value, "−", symbols.target(), ")²")
        return Equation(terms, loss, lambda prediction, y: (prediction - y) ** 2)
    if symbols.target().value == 1:
        return Equation(("−ln(", value, ")"), loss, lambda p: -math.log(p))
    return Equation(("−ln(", "1", "−", value, ")"), loss, lambda p: -math.log1p(-p))
