"""Keras 3 models, on any backend, and functions that call them."""

from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from typing import Any

import keras
import numpy as np

from animate.arrays import Floats, plain
from animate.recording.adapters.base import Adapter, Dense, Weights, keep_attributes
from animate.recording.adapters.forms import Form
from animate.recording.adapters.reach import reachable


class KerasAdapter(Adapter):
    def replace(self, model: Any) -> None:
        owner = getattr(model, "__self__", None)
        if isinstance(owner, keras.Model) and model.__func__ is keras.Model.predict:
            model = owner  # it gives the same, with no progress bar, and also in the middle of fit
        super().replace(model)

    def function_of(self, model: Any) -> Any:
        return partial(model, training=False) if isinstance(model, keras.Layer) else model

    def ready(self) -> bool:
        return all(each.built for each in self._roots() if isinstance(each, keras.Model))

    def forms(self) -> Iterable[Form]:
        if not isinstance(self.model, keras.Layer):
            yield from super().forms()
        like = self.like if self.like.row else type(self.like)(row=(1,))
        yield from like.arrays(lambda x: keras.ops.convert_to_tensor(x, keras.config.floatx()))

    def protect(self, undo: ExitStack, used: list[Any]) -> None:
        if keras.config.backend() == "torch":
            from animate.recording.adapters.torch import put_at_rest

            put_at_rest(undo)
        for root in used:
            # A layer that is told to stay in training mode moves its seeds and its statistics.
            for variable in root.non_trainable_variables if isinstance(root, keras.Layer) else ():
                undo.callback(_put_back, variable, plain(variable.value).copy())

    def watch(self, x: Floats) -> tuple[Floats, Dense | None]:
        seen: dict[int, tuple[Any, Any]] = {}

        def spy(layer: Any, inputs: Any, **keywords: Any) -> Any:
            seen[id(layer)] = layer, inputs
            return type(layer).call(layer, inputs, **keywords)

        with ExitStack() as undo:
            # Keras has no hooks, and a subclassed model has no graph to cut.
            for layer in (each for root in self._roots() for each in _dense_layers(root)):
                keep_attributes(undo, layer)
                vars(layer)["call"] = partial(spy, layer)
            outputs = self.outputs(x)
        if not seen:
            return outputs, None
        layers, inputs = zip(*seen.values())
        return outputs, Dense(partial(_weights, layers), list(inputs), _weights(layers[-1:])[0])

    def _roots(self) -> list[Any]:
        return [each for _, each in reachable(self.model) if isinstance(each, keras.Layer)]


def _dense_layers(layer: Any) -> list[Any]:
    if isinstance(layer, keras.layers.Dense):
        return [layer]
    return [each for inner in getattr(layer, "layers", []) for each in _dense_layers(inner)]


def _weights(layers: Iterable[Any]) -> Weights:
    return [
        (_array(layer.kernel), _array(layer.bias) if layer.use_bias else np.zeros(layer.units))
        for layer in layers
    ]


def _array(weights: Any) -> Any:
    return plain(weights.value if isinstance(weights, keras.Variable) else weights)


def _put_back(variable: Any, before: Any) -> None:
    if not np.array_equal(plain(variable.value), before):
        variable.assign(before)
