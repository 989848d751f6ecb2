"""The working of backprop's backward pass: from the loss to the gradients, and a trial step."""

import math

from animate.marks.kinds import Unit, Weight
from animate.scenes.explainers.backprop.arithmetic import (
    Equation,
    Number,
    digits_apart,
    product,
    products,
)
from animate.scenes.explainers.backprop.example import Example
from animate.scenes.explainers.backprop.forward import loss_of
from animate.scenes.explainers.backprop.symbols import LOSS, Link, Symbols
from animate.scenes.explainers.backprop.working import Line, Part
from animate.style.look import Look


class Backward:
    def __init__(self, example: Example, symbols: Symbols, look: Look) -> None:
        self._example, self._symbols = example, symbols
        self._before, self._say = example.before, look.say

    def parts(self) -> list[Part]:
        last = self._symbols.last
        parts = [self._error()]
        if last > 2:
            parts += self._back_to(last - 1)
        if last > 3:
            parts.append(self._onward())
        if last > 1:
            parts += self._back_to(1)
        parts.append(self._chain())
        if len(self._symbols.weights()) > 1:
            parts.append(self._gradients())
        return [*parts, self._step(), self._again()]

    def _error(self) -> Part:
        symbols = self._symbols
        unit = symbols.focus(symbols.last)
        difference = (symbols.value(unit), "−", symbols.target())
        blame, lines = symbols.blame(unit), []
        if symbols.plain_output:
            caption = self._say("backprop.error")
            terms: tuple[Number | str, ...] = ("2", "×", "(", *difference, ")")
            equation = Equation(terms, blame, lambda value, y: 2 * (value - y))
        elif symbols.regression:
            caption = self._say("backprop.error.bent", f=symbols.of_function(unit.layer))
            lines, terms = (
                self._slope(unit),
                ("2", "×", "(", *difference, ")", "×", symbols.slope(unit)),
            )
            equation = Equation(terms, blame, lambda value, y, slope: 2 * (value - y) * slope)
        else:
            caption = self._say("backprop.error.classes")
            equation = Equation(difference, blame, lambda value, y: value - y)
        links = [(each, LOSS) for each in symbols.column(unit.layer)]
        lines.append(Line(equation, links, self._blames(unit.layer)))
        return Part("error", caption, lines, backward=True)

    def _blames(self, layer: int) -> list[Number]:
        return [*map(self._symbols.blame, self._symbols.followed(layer))]

    def _onward(self) -> Part:
        """Back through the second hidden layer, or through all that are skipped."""
        symbols = self._symbols
        links = symbols.links(symbols.last - 1)
        lines = [Line(None, links, self._blames(2))]
        if symbols.skipped:
            lines = [Line(None, links), Line(None, symbols.links(2))]
        return Part("backward", self._say("backprop.backward"), lines, backward=True)

    def _back_to(self, layer: int) -> list[Part]:
        """How a hidden unit's derivative comes from those of the layer after it."""
        symbols, unit = self._symbols, self._symbols.focus(layer)
        blame, slope = symbols.blame(unit), symbols.slope(unit)
        names = {"f": symbols.of_function(layer), "h": symbols.of(unit), "z": symbols.of_sum(unit)}
        links = [link for link in symbols.links(layer + 1) if link[0] == unit]
        every = Line(None, symbols.links(layer + 1), self._blames(layer))
        others = [every] if len(symbols.column(layer)) > 1 else []

        if target := self._only_target(unit):
            factors = [symbols.blame(target), symbols.weight(Weight(unit, target)), slope]
            lines = [*self._slope(unit), Line(product(factors, blame), links), *others]
            return [Part("back", self._say("backprop.back", **names), lines, backward=True)]

        gathered, parts = self._gathered(unit), []
        if layer + 1 in symbols.drawn:
            caption = self._say("backprop.gather", **names)
            parts.append(Part("gather", caption, [Line(gathered, links)], backward=True))
        lines = [*self._slope(unit), Line(product([gathered.result, slope], blame), links), *others]
        return [*parts, Part("slope", self._say("backprop.slope", **names), lines, backward=True)]

    def _only_target(self, unit: Unit) -> Unit | None:
        """The unit that this one feeds, if that is just one, and is drawn."""
        targets = self._symbols.column(unit.layer + 1)
        return targets[0] if len(targets) == 1 and unit.layer + 1 in self._symbols.drawn else None

    def _slope(self, unit: Unit) -> list[Line]:
        """Where the slope of a unit's activation comes from, if it has a short formula."""
        symbols = self._symbols
        z, h, slope = symbols.sum(unit), symbols.value(unit), symbols.slope(unit)
        equations = {
            "sigmoid": Equation((h, "×", "(", "1", "−", h, ")"), slope, lambda a, b: a * (1 - b)),
            "tanh": Equation(("1", "−", h, "×", h), slope, lambda a, b: 1 - a * b),
            "softplus": Equation(("1", "−", "exp(−", h, ")"), slope, lambda a: 1 - math.exp(-a)),
            "sine": Equation(("cos(", z, ")"), slope, math.cos),
            "gaussian": Equation(("−2", "×", z, "×", h), slope, lambda z, a: -2 * z * a),
        }
        activation = self._before.layer(unit.layer).activation
        return [Line(equations[activation])] if activation in equations else []

    def _gathered(self, unit: Unit) -> Equation:
        """The derivative by a unit's value, where it feeds several units."""
        symbols, layer = self._symbols, unit.layer + 1
        pairs = [
            (symbols.blame(target), symbols.weight(Weight(unit, target)))
            for target in symbols.followed(layer)
        ]
        shares = self._before.layer(layer).weights[unit.number] * self._before.blames(layer)
        added = []
        if others := symbols.unfollowed(layer):
            added.append(Number(symbols.others(layer), float(shares[others].sum()), "share", unit))
        total = Number(f"∂L/∂{symbols.of(unit)}", float(shares.sum()), "derivative", unit)
        return products(pairs, added, total)

    def _chain(self) -> Part:
        symbols, weight = self._symbols, self._example.weight
        source, unit = weight

        def rate(of: str, by: str, number: Number) -> Number:
            """A number that is already known, as the derivative that it is."""
            return number._replace(symbol=f"∂{of}/∂{by}", note=f"= {number.symbol}")

        w, z, h = symbols.weight(weight).symbol, symbols.of_sum(unit), symbols.of(unit)
        factors = [rate(z, w, symbols.value(source))]
        links: list[Link] = [weight]
        if unit.layer == symbols.last:
            factors.insert(0, symbols.blame(unit))
        else:
            factors.insert(0, rate(h, z, symbols.slope(unit)))
            links += [link for link in symbols.links(2) if link[0] == unit]
            if target := self._only_target(unit):
                onward = rate(symbols.of_sum(target), h, symbols.weight(Weight(unit, target)))
                factors = [symbols.blame(target), onward, *factors]
            else:
                factors.insert(0, self._gathered(unit).result)
        for layer in symbols.drawn[2:]:
            if layer > 2:
                links += symbols.links(layer)
        outputs = [unit] if symbols.last == 1 else symbols.column(symbols.last)
        links += [(each, LOSS) for each in outputs]
        line = Line(product(factors, symbols.gradient(weight)), links)
        return Part("chain", self._say("backprop.chain", w=w), [line], backward=True)

    def _gradients(self) -> Part:
        symbols = self._symbols
        others = [weight for weight in symbols.weights() if weight != self._example.weight]
        outgoing = Weight(symbols.focus(symbols.last - 1), symbols.focus(symbols.last))
        weight = outgoing if outgoing in others else others[0]
        factors = [symbols.blame(weight.target), symbols.value(weight.source)]
        lines = [
            Line(product(factors, symbols.gradient(weight)), [weight]),
            Line(also=[*map(symbols.gradient, others)]),
        ]
        return Part("gradients", self._say("backprop.gradients"), lines, backward=True)

    def _step(self) -> Part:
        symbols, weight = self._symbols, self._example.weight
        old, new = symbols.weight(weight), symbols.new_weight(weight)
        rate = Number("η", self._example.rate, "rate")
        terms = (old, "−", rate, "×", symbols.gradient(weight))
        new = new._replace(extra=digits_apart(old.value, new.value))
        equation = Equation(terms, new, lambda w, rate, gradient: w - rate * gradient)
        units = [unit for layer in symbols.drawn[1:] for unit in symbols.followed(layer)]
        others = [symbols.new_weight(each) for each in symbols.weights() if each != weight]
        lines = [Line(equation), Line(also=[*others, *map(symbols.new_bias, units)])]
        return Part("step", self._say("backprop.step"), lines)

    def _again(self) -> Part:
        symbols, lines = self._symbols, []
        for layer in symbols.drawn[1:]:
            values = [*map(symbols.new_value, symbols.followed(layer))]
            lines.append(Line(None, symbols.links(layer), values))
        output = symbols.focus(symbols.last)
        loss = loss_of(symbols, symbols.new_value(output), symbols.new_loss())
        lines.append(Line(loss, symbols.into_loss([output])))
        caption = self._say("backprop.again", before=symbols.loss().text, after=loss.result.text)
        return Part("again", caption, lines)
