"""The working, as a teacher would write it down: a part for each stage, and lines in each part."""

from collections.abc import Sequence
from dataclasses import dataclass

from animate.scenes.explainers.backprop.arithmetic import Equation, Number
from animate.scenes.explainers.backprop.symbols import Link


@dataclass(frozen=True)
class Line:
    """An equation, the way that it takes through the network, or both."""

    equation: Equation | None = None
    links: Sequence[Link] = ()
    also: Sequence[Number] = ()  # found in the same way, and only written in the diagram


@dataclass(frozen=True)
class Part:
    name: str
    caption: str
    lines: Sequence[Line] = ()
    backward: bool = False

    @property
    def equations(self) -> list[Equation]:
        return [line.equation for line in self.lines if line.equation]
