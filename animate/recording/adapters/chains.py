"""Guessing how the arrays that a function uses are joined into dense layers.

A guess is trusted only once it has been seen to give the model's own outputs.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from animate.arrays import Floats, plain
from animate.recording.adapters.reach import Path, follow, is_array, reachable

_ARRAYS = 40
_GUESSES = 8  # of each kind: with biases or none, and with the matrices either way round


class Link(NamedTuple):
    weights: Path
    biases: Path | None
    shape: tuple[int, int]  # (inputs, outputs)
    transposed: bool


def chains(model: Any, inputs: int, outputs: int) -> Iterator[list[Link]]:
    """Ways to lead from the inputs to the outputs, the likeliest first."""
    shapes = {
        path: tuple(thing.shape)
        for path, thing in reachable(model)
        if is_array(thing) and len(thing.shape) <= 2 and "float" in str(thing.dtype)
    }
    shapes = dict(islice(shapes.items(), _ARRAYS))
    for biased, transposed in product((True, False), (False, True)):
        search = _Search(shapes, outputs, biased, transposed)
        yield from islice(search.onwards(list(shapes), inputs), _GUESSES)


def read(model: Any, chain: list[Link]) -> list[tuple[Floats, Floats]]:
    """The present weights (I, O) and biases (O,)."""
    paths = [path for link in chain for path in (link.weights, link.biases) if path is not None]
    arrays = map(plain, follow(model, paths))
    layers = []
    for link in chain:
        weights = next(arrays).T if link.transposed else next(arrays)
        biases = np.zeros(link.shape[1]) if link.biases is None else next(arrays)
        layers.append((weights.reshape(link.shape), biases.reshape(link.shape[1])))
    return layers


@dataclass
class _Search:
    shapes: dict[Path, tuple[int, ...]]
    outputs: int
    biased: bool
    transposed: bool
    patience: int = 200  # layers that may be tried: square matrices fit together in any order

    def onwards(self, free: list[Path], width: int) -> Iterator[list[Link]]:
        """Chains of the `free` arrays, from a layer with `width` inputs to the outputs."""
        shapes = self.shapes
        for path in sorted(free, key=lambda each: -len(shapes[each])):  # matrices before vectors
            shape = _as_matrix(shapes[path][::-1] if self.transposed else shapes[path], width)
            if shape is None or not self.patience:
                continue
            self.patience -= 1
            rest = [each for each in free if each != path]
            biases = _biases_for(path, shape[1], rest, shapes) if self.biased else None
            rest = [each for each in rest if each != biases]
            link = Link(path, biases, shape, self.transposed)
            if shape[1] == self.outputs:
                yield [link]
            if shape[1] != self.outputs or any(len(shapes[each]) == 2 for each in rest):
                for chain in self.onwards(rest, shape[1]):
                    yield [link, *chain]


def _as_matrix(shape: tuple[int, ...], inputs: int) -> tuple[int, int] | None:
    if shape == (1, inputs):  # a row of weights is the same either way round
        return inputs, 1
    if len(shape) == 2:
        return (inputs, shape[1]) if shape[0] == inputs else None
    size = shape[0] if shape else 1
    if inputs == 1:
        return 1, size
    return (inputs, 1) if size == inputs else None


def _biases_for(
    weights: Path, units: int, free: list[Path], shapes: dict[Path, tuple[int, ...]]
) -> Path | None:
    """Of the arrays that fit, the one whose name is most like the weights': b2 for W2."""
    order = list(shapes)

    def unlikeness(path: Path) -> tuple[Any, ...]:
        numbered_apart = re.findall(r"\d+", str(path)) != re.findall(r"\d+", str(weights))
        distance = order.index(path) - order.index(weights)
        misnamed = not str(path[-1]).lower().startswith("b")
        return numbered_apart, path[:-1] != weights[:-1], misnamed, abs(distance), distance < 0

    fitting = [(units,), (1, units), (units, 1)] + ([()] if units == 1 else [])
    return min((each for each in free if shapes[each] in fitting), key=unlikeness, default=None)
