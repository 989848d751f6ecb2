"""JAX: Flax and Equinox models, and functions. Their layers are guessed from their arrays."""

import inspect
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from functools import partial
from typing import Any

import jax
import numpy as np

from animate.arrays import Floats
from animate.recording.adapters.base import Adapter, keep_attributes
from animate.recording.adapters.forms import Form, Function
from animate.recording.adapters.memento import LARGEST, Memento
from animate.recording.adapters.reach import is_fixed


class JaxAdapter(Adapter):
    def function_of(self, model: Any) -> Any:
        if _is_train_state(model):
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

    def memento(self) -> Memento | None:
        """For an Equinox module, a TrainState or partial(apply, params)."""
        model = self.function_of(self.model) if _is_train_state(self.model) else self.model
        if isinstance(model, partial) and _is_pure(model.func):
            model = jax.tree_util.Partial(model.func, *model.args, **model.keywords)
        elif not _is_equinox(model):
            return None
        leaves, structure = jax.tree_util.tree_flatten(model)
        arrays = [each for each in leaves if _is_numbers(each)]
        if not arrays or sum(each.size for each in arrays) > LARGEST:
            return None
        if not all(_is_numbers(each) or _is_pure(each) for each in leaves):
            return None
        # The next update may donate the arrays, which deletes them.
        copies = [np.array(each) if _is_numbers(each) else each for each in leaves]
        return Memento(partial(_rebuilt, structure, copies), np.asarray(arrays[-1]))


def _is_numbers(leaf: Any) -> bool:
    """Whether it is an array, and not one of random keys."""
    return isinstance(leaf, jax.Array | np.ndarray) and isinstance(leaf.dtype, np.dtype)


def _is_pure(thing: Any) -> bool:
    """A function that reads the loop's variables, such as batch statistics, is not."""
    if inspect.ismethod(thing):  # a Linen module is frozen
        return isinstance(thing.__self__, getattr(sys.modules.get("flax.linen"), "Module", ()))
    return is_fixed(inspect.unwrap(thing))


def _rebuilt(structure: Any, copies: list[Any]) -> AbstractContextManager[Any]:
    leaves = [jax.numpy.asarray(each) if _is_numbers(each) else each for each in copies]
    return nullcontext(structure.unflatten(leaves))


def _is_train_state(model: Any) -> bool:
    return hasattr(model, "apply_fn") and hasattr(model, "params")


def _is_equinox(model: Any) -> bool:
    return isinstance(model, getattr(sys.modules.get("equinox"), "Module", ()))


def _in_inference_mode(model: Any, *x: Any) -> Any:
    return sys.modules["equinox"].nn.inference_mode(model)(*x)


def _mapped(form: Form, function: Function, x: Floats) -> Any:
    return form(jax.vmap(function), x)
