"""JAX: Flax and Equinox models, and functions. Their layers are guessed from their arrays."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from typing import Any

import jax

from animate.arrays import Floats
from animate.recording.adapters.base import Adapter, keep_attributes
from animate.recording.adapters.forms import Form, Function


class JaxAdapter(Adapter):
    def function_of(self, model: Any) -> Any:
        if hasattr(model, "apply_fn") and hasattr(model, "params"):  # Flax's TrainState
            variables = model.params if "params" in model.params else {"params": model.params}
            return partial(model.apply_fn, variables)
        return partial(_in_inference_mode, model) if _is_equinox(model) else model

    def forms(self) -> Iterable[Form]:
        batched = list(self.like.arrays(jax.numpy.asarray))
        one_by_one = [partial(_mapped, form) for form in batched]
        # An Equinox model takes one point, and might mistake a batch for one.
        if _is_equinox(self.model):
            return [*one_by_one, *batched]
        return [*batched, *one_by_one, *super().forms()]

    def protect(self, undo: ExitStack, used: list[Any]) -> None:
        if not (nnx := sys.modules.get("flax.nnx")):
            return
        for thing in used:
            if isinstance(thing, nnx.Variable):  # such as batch statistics and random streams
                undo.callback(thing.update_from_state, thing.copy())
            elif isinstance(thing, nnx.Module):
                keep_attributes(undo, thing)
        for thing in used:
            if isinstance(thing, nnx.Module):
                thing.eval()


def _is_equinox(model: Any) -> bool:
    return isinstance(model, getattr(sys.modules.get("equinox"), "Module", ()))


def _in_inference_mode(model: Any, *x: Any) -> Any:
    return sys.modules["equinox"].nn.inference_mode(model)(*x)


def _mapped(form: Form, function: Function, x: Floats) -> Any:
    return form(jax.vmap(function), x)
