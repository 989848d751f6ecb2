"""The working of backprop's backward pass: from the loss to the gradients, and a trial step."""

from animate.marks.kinds import Unit, Weight
from animate.scenes.explainers.backprop.arithmetic import (
    Equation,
    Number,
    digits_apart,
    product,
    products,
)
from animate.scenes.explainers.backprop.example import Example
from animate.scenes.explainers.backprop.forward import Forward, Line, Part
from animate.scenes.explainers.backprop.symbols import LOSS, TARGET, Link, Symbols
from animate.style.look import Look


class Backward:
    def __init__(self, example: Example, symbols: Symbols, forward: Forward, look: Look) -> None:
        self._example, self._symbols, self._forward = example, symbols, forward
        self._before, self._say = example.before, look.say

    def parts(self) -> list[Part]:
        last = self._symbols.last
        parts = [self._error()]
        if last > 2:
            parts += self._back_to(last - 1)
        if last > 3:
            blames = [*map(self._symbols.blame, self._symbols.followed(last - 2))]
            line = Line(None, self._forward.links(last - 1), blames)
            parts.append(Part("backward", self._say("backprop.backward"), [line], backward=True))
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
        if symbols.regression:
            terms = ("2", "×", "(", *difference, ")")
            equation = Equation(terms, symbols.blame(unit), lambda value, y: 2 * (value - y))
        else:
            equation = Equation(difference, symbols.blame(unit), lambda value, y: value - y)
        links = [(each, LOSS) for each in symbols.column(unit.layer)]
        line = Line(equation, links, [*map(symbols.blame, symbols.followed(unit.layer))])
        key = "backprop.error" if symbols.regression else "backprop.error.classes"
        return Part("error", self._say(key), [line], backward=True)

    def _back_to(self, layer: int) -> list[Part]:
        """How a hidden unit's derivative comes from those of the layer after it."""
        symbols, unit = self._symbols, self._symbols.focus(layer)
        blame, slope, f = symbols.blame(unit), symbols.slope(unit), symbols.of_function(layer)
        blames = [*map(symbols.blame, symbols.followed(layer))]
        targets = symbols.column(layer + 1)
        links = [(unit, target) for target in targets]
        if len(targets) == 1:
            factors = [symbols.blame(targets[0]), symbols.weight(Weight(unit, targets[0])), slope]
            lines = [Line(product(factors, blame), links)]
            if len(blames) > 1:
                lines.append(Line(None, self._forward.links(layer + 1), blames))
            return [Part("back", self._say("backprop.back", f=f), lines, backward=True)]
        gathered = self._gathered(unit)
        bent = Line(
            product([gathered.result, slope], blame), self._forward.links(layer + 1), blames
        )
        return [
            Part("gather", self._say("backprop.gather"), [Line(gathered, links)], backward=True),
            Part("slope", self._say("backprop.slope", f=f), [bent], backward=True),
        ]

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
            targets = symbols.column(2)
            links += [(unit, target) for target in targets]
            if len(targets) > 1:
                factors.insert(0, self._gathered(unit).result)
            else:
                onward = symbols.weight(Weight(unit, targets[0]))
                factors[:0] = [
                    symbols.blame(targets[0]),
                    rate(symbols.of_sum(targets[0]), h, onward),
                ]
        for layer in range(3, symbols.last + 1):
            links += self._forward.links(layer)
        links += [
            (each, LOSS) for each in ([unit] if symbols.last == 1 else symbols.column(symbols.last))
        ]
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
        symbols, forward = self._symbols, self._forward
        unit = symbols.focus(symbols.last)
        lines = [forward.whole(layer, symbols.new_value) for layer in symbols.drawn[1:]]
        loss = forward.loss_of(symbols.new_value(unit), symbols.new_loss())
        lines.append(Line(loss, [(unit, LOSS), (TARGET, LOSS)]))
        caption = self._say("backprop.again", before=symbols.loss().text, after=loss.result.text)
        return Part("again", caption, lines)
