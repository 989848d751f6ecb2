"""PyTorch modules. The hidden units are the input of the last linear layer that runs."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from typing import Any

import torch

from animate.arrays import Floats
from animate.errors import AnimateError
from animate.recording.adapters.base import Adapter, torch_at_rest

_EMPTY = torch.empty(0)


class TorchAdapter(Adapter):
    rows = 8192

    def ready(self) -> bool:
        # Calling a lazy module would draw its weights, which is the training's to do.
        return not any(map(torch.nn.parameter.is_lazy, self.model.parameters()))

    def given(self, x: Floats) -> Any:
        return self._like.new_tensor(x.reshape(self._shape))

    def call(self, x: Floats) -> Any:
        try:
            return super().call(x)
        except (RuntimeError, IndexError, ValueError) as first:
            # The loop may reshape x itself, so try the other of (N,) and (N, 1).
            self._shape = (-1,) if len(self._shape) > 1 else (-1, 1)
            try:
                return super().call(x)
            except (RuntimeError, IndexError, ValueError):
                raise AnimateError(
                    f"The model takes x neither as (N, 1) nor as (N,): {first}. "
                    "It must have one input and one output."
                ) from first

    def call_with_units(self, x: Floats) -> tuple[Any, tuple[Any, Any, Any] | None]:
        seen: list[Any] = []

        def note(layer: Any, inputs: Any) -> None:
            bias = 0.0 if layer.bias is None else layer.bias
            seen[:] = [(inputs[0], layer.weight, bias)] if inputs else []

        linear = (each for each in self._modules if isinstance(each, torch.nn.Linear))
        hooks = [layer.register_forward_pre_hook(note) for layer in linear]
        try:
            return self.call(x), seen[0] if seen else None
        finally:
            for hook in hooks:
                hook.remove()

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        # Looked up each time, for the model may have been moved or cast. One walk serves for all.
        self._modules = modules = list(self.model.modules())
        own = (each for module in modules for each in module._buffers.values() if each is not None)
        buffers = [(each, each.clone()) for each in own]
        weights = (each for module in modules for each in module._parameters.values())
        tensors = (each for each in chain(weights, *buffers) if each is not None)
        self._like = like = next((each for each in tensors if each.is_floating_point()), _EMPTY)
        coarsest = torch.bfloat16 if torch.is_autocast_enabled(like.device.type) else like.dtype
        self.precision = max(4 * torch.finfo(coarsest).eps, 1e-5)
        training = [each for each in modules if each.training]
        try:
            for module in training:
                module.training = False
            with torch_at_rest(torch):
                yield
        finally:
            for module in training:
                module.training = True
            for buffer, before in buffers:
                if not torch.equal(buffer, before):
                    buffer.data.copy_(before)
