"""The few units of an example that are followed, and their numbers, each under its symbol."""

from collections.abc import Sequence
from itertools import pairwise, product

import numpy as np

from animate.marks.kinds import Unit, Weight
from animate.model.tasks import Regression
from animate.scenes.explainers.backprop.arithmetic import Number, digits_apart
from animate.scenes.explainers.backprop.example import Example
from animate.scenes.explainers.notation import function_symbol, subscript
from animate.style.look import Look

LOSS, TARGET, SKIPPED = "loss", "target", "skipped"  # the nodes that are not units
_REST = -1  # the number of the node that stands for a layer's other units

Node = Unit | str
Link = tuple[Node, Node]

_FOLLOWED = 3  # units in a layer, or one more if that is all of them
_DRAWN = 3  # hidden layers; of more, only the first and the last are drawn


def is_rest(node: Node) -> bool:
    return isinstance(node, Unit) and node.number == _REST


class Symbols:
    """Hidden units are numbered from the top of the picture, and on through the layers."""

    def __init__(self, example: Example, look: Look) -> None:
        self._example, self._look = example, look
        self._before = before = example.before
        self.last = last = len(before.network.layers)  # the layer of the outputs
        self.regression = isinstance(before.task, Regression)
        self.has_target = before.task.outputs == 1
        # A user's model may pass its prediction through an activation function.
        self.plain_output = self.regression and before.layer(last).activation == "linear"
        self.skipped = last - 3 if last - 1 > _DRAWN else 0
        self.drawn = [0, 1, last - 1, last] if self.skipped else list(range(last + 1))
        self._followed = [self._choose(layer) for layer in range(last + 1)]
        hidden = [unit for layer in self.drawn[1:-1] for unit in self._followed[layer]]
        self._numbers = {unit: at + 1 for at, unit in enumerate(hidden)}
        if len(before.x) > 1:
            self._numbers.update({unit: unit.number + 1 for unit in self._followed[0]})
        if not self.has_target:
            self._numbers.update({unit: at + 1 for at, unit in enumerate(self._followed[last])})

    def focus(self, layer: int) -> Unit:
        """The unit whose arithmetic is written out."""
        if layer == self.last:
            return Unit(layer, 0 if self.has_target else int(self._before.y))
        if layer < 2:
            return self._example.weight[layer]
        return Unit(layer, int(np.abs(self._before.blames(layer)).argmax()))

    def _choose(self, layer: int) -> list[Unit]:
        before, focus = self._before, self.focus(layer)
        sizes = np.abs(before.blames(layer) if layer else before.x)
        others = [int(n) for n in np.argsort(-sizes, kind="stable") if n != focus.number]
        if len(others) > _FOLLOWED:
            others = others[: _FOLLOWED - 1]
        numbers = [focus.number, *sorted(others)]
        if layer == 0 or (layer < self.last and len(numbers) == len(sizes)):
            numbers.sort()
        return [Unit(layer, number) for number in numbers]

    def followed(self, layer: int) -> list[Unit]:
        return self._followed[layer]

    def unfollowed(self, layer: int) -> list[int]:
        followed = {unit.number for unit in self._followed[layer]}
        return [n for n in range(len(self._before.values(layer))) if n not in followed]

    def column(self, layer: int) -> list[Unit]:
        rest = [Unit(layer, _REST)] if self.unfollowed(layer) else []
        return self._followed[layer] + rest

    def columns(self) -> list[list[Node]]:
        """From the inputs to the outputs. One node stands for all the layers that are skipped."""
        columns: list[list[Node]] = [[*self.column(layer)] for layer in self.drawn]
        if self.skipped:
            columns.insert(2, [SKIPPED])
        return columns

    def links(self, layer: int, targets: Sequence[Unit] = ()) -> list[Link]:
        """The lines into some of a layer's nodes, or into all."""
        return list(product(self._nodes(layer - 1), targets or self._nodes(layer)))

    def into_loss(self, outputs: Sequence[Unit]) -> list[Link]:
        nodes: Sequence[Node] = [*outputs, TARGET] if self.has_target else outputs
        return [(node, LOSS) for node in nodes]

    def _nodes(self, layer: int) -> Sequence[Node]:
        return self.column(layer) if layer in self.drawn else [SKIPPED]

    def weights(self) -> list[Weight]:
        """Those between followed units."""
        joined = [(a, b) for a, b in pairwise(self.drawn) if b == a + 1]
        return [
            Weight(*ends) for a, b in joined for ends in product(self.followed(a), self.followed(b))
        ]

    def others(self, layer: int) -> str:
        return self._look.say("backprop.more", count=len(self.unfollowed(layer)))

    def between(self) -> list[str]:
        """Two short lines."""
        return self._look.say("backprop.skipped", count=self.skipped).split("\n")

    def names(self) -> dict[Node, str]:
        say = self._look.say
        names: dict[Node, str] = {LOSS: say("loss")}
        if len(self._before.x) == 1:
            names[Unit(0, 0)] = say("backprop.input")
        if self.has_target:
            output = "backprop.prediction" if self.regression else "backprop.probability"
            names |= {Unit(self.last, 0): say(output), TARGET: say("backprop.target")}
        return names

    # Symbols

    def of(self, node: Unit | str) -> str:
        if isinstance(node, str):
            return "L" if node == LOSS else "y"
        if node.layer == self.last:
            return self._marked("ŷ" if self.regression else "p", node)
        return self._marked("h" if node.layer else "x", node)

    def of_sum(self, unit: Unit) -> str:
        if unit.layer < self.last:
            return self._marked("z", unit)
        return self._marked("ŷ" if self.plain_output else "s", unit)

    def of_function(self, layer: int) -> str:
        return function_symbol(self._before.layer(layer).activation)

    def _marked(self, letter: str, *units: Unit) -> str:
        return letter + subscript(*(self._numbers[each] for each in units if each in self._numbers))

    def _is_output(self, unit: Unit) -> bool:
        """With no hidden layer, the weights and the bias keep their usual letters."""
        return unit.layer == self.last > 1

    # Numbers

    def value(self, unit: Unit) -> Number:
        value = float(self._before.values(unit.layer)[unit.number])
        return Number(self.of(unit), value, "value", unit)

    def sum(self, unit: Unit) -> Number:
        if unit.layer == self.last and self.plain_output:
            return self.value(unit)
        return Number(self.of_sum(unit), self._before.sum(unit), "sum", unit)

    def weight(self, weight: Weight) -> Number:
        symbol = self._marked("v" if self._is_output(weight.target) else "w", *weight)
        return Number(symbol, self._before.weight(weight), "weight", weight)

    def bias(self, unit: Unit) -> Number:
        symbol = self._marked("c" if self._is_output(unit) else "b", unit)
        return Number(
            symbol, float(self._before.layer(unit.layer).biases[unit.number]), "bias", unit
        )

    def target(self) -> Number:
        value = self._before.y if self.has_target else 1
        return Number("y", value, "target", TARGET)

    def loss(self) -> Number:
        extra = digits_apart(self._before.loss, self._example.after.loss)
        return Number("L", self._before.loss, "loss", LOSS, extra=extra)

    def blame(self, unit: Unit) -> Number:
        blame = float(self._before.blames(unit.layer)[unit.number])
        return Number(f"∂L/∂{self.of_sum(unit)}", blame, "blame", unit)

    def slope(self, unit: Unit) -> Number:
        symbol = f"{self.of_function(unit.layer)}′({self.of_sum(unit)})"
        return Number(symbol, self._before.slope(unit), "slope", unit)

    def gradient(self, weight: Weight) -> Number:
        symbol = f"∂L/∂{self.weight(weight).symbol}"
        return Number(symbol, self._before.gradient(weight), "gradient", weight)

    # Numbers after the trial step

    def new_weight(self, weight: Weight) -> Number:
        return self._renewed(self.weight(weight), self._example.after.weight(weight))

    def new_bias(self, unit: Unit) -> Number:
        bias = self._example.after.layer(unit.layer).biases[unit.number]
        return self._renewed(self.bias(unit), bias)

    def new_value(self, unit: Unit) -> Number:
        return self._renewed(self.value(unit), self._example.after.values(unit.layer)[unit.number])

    def new_loss(self) -> Number:
        return self._renewed(self.loss(), self._example.after.loss)

    def earlier_loss(self) -> str:
        return self._look.say("backprop.was", loss=self.loss().text)

    def _renewed(self, number: Number, value: float) -> Number:
        symbol = self._look.say("backprop.new", symbol=number.symbol)
        return number._replace(symbol=symbol, value=float(value), role=f"new {number.role}")
