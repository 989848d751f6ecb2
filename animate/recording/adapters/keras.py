"""Keras 3 models, on any backend. The hidden units are the input of the last Dense layer."""

from collections.abc import Callable
from typing import Any

import keras

from animate.arrays import Floats
from animate.recording.adapters.base import Adapter


class KerasAdapter(Adapter):
    rows = 8192

    def ready(self) -> bool:
        return bool(self.model.built)

    def given(self, x: Floats) -> Any:
        return keras.ops.convert_to_tensor(x.reshape(-1, 1), keras.config.floatx())

    def call(self, x: Floats) -> Any:
        return self.model(self.given(x), training=False)

    def call_with_units(self, x: Floats) -> tuple[Any, tuple[Any, Any, Any] | None]:
        dense = _dense_layers(self.model)
        if not dense:
            return self.call(x), None
        last, seen = dense[-1], []
        self.precision = 0.03 if "16" in last.compute_dtype else 1e-5
        original = last.call

        def spy(inputs: Any, **keywords: Any) -> Any:
            seen.append(inputs)
            return original(inputs, **keywords)

        vars(last)["call"] = spy  # Keras has no hooks, and a subclassed model has no graph to cut
        try:
            output = self.call(x)
        finally:
            del vars(last)["call"]
        bias = last.bias.value if last.use_bias else 0.0
        return output, (seen[-1], keras.ops.convert_to_tensor(last.kernel), bias) if seen else None


def _dense_layers(layer: Any) -> list[Any]:
    if isinstance(layer, keras.layers.Dense):
        return [layer]
    return [each for inner in getattr(layer, "layers", []) for each in _dense_layers(inner)]


class Stepping(keras.callbacks.Callback):  # type: ignore[misc]
    """Reports how many updates each batch made: several under `steps_per_execution`.

    The loss that Keras logs is a running mean over the epoch, which belongs to no one iteration,
    so it is not passed on.
    """

    def __init__(self, advance: Callable[[int], None]) -> None:
        super().__init__()
        self._advance = advance
        self._updates = 0

    def on_train_begin(self, logs: Any = None) -> None:
        self._updates = int(self.model.optimizer.iterations.numpy())

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        before = self._updates
        self.on_train_begin()
        self._advance(self._updates - before)
