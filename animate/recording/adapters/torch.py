"""PyTorch modules, and functions that call them. Layers are seen through a forward hook."""

import threading
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import torch
from torch.nn.modules.module import register_module_forward_pre_hook

from animate.arrays import Floats, plain
from animate.recording.adapters import torch_state
from animate.recording.adapters.base import Adapter, Dense, Weights, restore
from animate.recording.adapters.forms import Form, Function
from animate.recording.adapters.memento import Memento
from animate.recording.adapters.reach import reachable

_EMPTY = torch.empty(0)


class TorchAdapter(Adapter):
    _linear: list[tuple[Any, Any]] | None = None  # while watching: each layer, and its input
    _vetted: tuple[Any, bool] = None, False  # a model, and whether it is self-contained

    def function_of(self, model: Any) -> Any:
        model = getattr(model, "_orig_mod", model)  # torch.compile would compile each look anew
        # A Lightning module often has no forward, and calls its one network in training_step.
        if isinstance(model, torch.nn.Module) and _lacks_forward(model):
            networks = [each for each in model.children() if list(each.parameters())]
            if len(networks) == 1:
                return networks[0]
        return model

    def ready(self) -> bool:
        # Calling a lazy module would draw its weights, which is the training's to do.
        roots = (each for _, each in reachable(self.model) if isinstance(each, torch.nn.Module))
        parameters = (each for root in roots for each in root.parameters())
        return not any(map(torch.nn.parameter.is_lazy, parameters))

    def forms(self) -> Iterable[Form]:
        if isinstance(self.model, torch.nn.Module):
            yield from self.like.arrays(self._tensor)
        yield from self.plain_forms()
        if self._modules or self.like.tensor is not None:
            for form in self.like.arrays(lambda x: self._tensor(x).requires_grad_()):
                yield partial(self._with_autograd, form)

    def plain_forms(self) -> Iterable[Form]:
        tensors, others = self.like.arrays(self._tensor), super().plain_forms()
        return chain(others, tensors) if self.like.tensor is None else chain(tensors, others)

    def _tensor(self, x: Floats) -> Any:
        # Looked up each time, for the model may have been moved or cast.
        weights = (each for module in self._modules for each in module._parameters.values())
        tensors = (each for each in chain(weights, [self.like.tensor]) if each is not None)
        return next((each for each in tensors if each.is_floating_point()), _EMPTY).new_tensor(x)

    def _with_autograd(self, form: Form, function: Function, x: Floats) -> Any:
        """For a model that differentiates inside `forward`, perhaps with `backward`."""
        with ExitStack() as undo, torch.enable_grad():
            for module in self._modules:
                for parameter in module.parameters(recurse=False):
                    undo.callback(setattr, parameter, "grad", parameter.grad)
                    parameter.grad = None
            return form(function, x)

    def protect(self, undo: ExitStack, used: list[Any]) -> None:
        put_at_rest(undo)
        self._modules: dict[Any, None] = {}
        for thing in used:
            if isinstance(thing, torch.nn.Module):
                self._calm(undo, thing)
            elif isinstance(thing, torch.Generator):
                undo.callback(thing.set_state, thing.get_state())

        ours = threading.get_ident()

        def before_forward(module: Any, inputs: Any) -> None:
            if threading.get_ident() != ours:  # the hook is called for every module in the process
                return
            self._calm(undo, module)  # one that was not in sight until it was called
            if self._linear is not None and isinstance(module, torch.nn.Linear) and inputs:
                self._linear.append((module, inputs[0]))

        undo.enter_context(register_module_forward_pre_hook(before_forward))

    def _calm(self, undo: ExitStack, root: Any) -> None:
        if root in self._modules:
            return
        modules = [each for each in root.modules() if each not in self._modules]
        self._modules.update(dict.fromkeys(modules))
        own_train = any(map(torch_state.has_its_own_modes, modules))
        # A module's own train() may do anything, such as merge weights and part them again.
        tensors = [each._buffers for each in modules]
        tensors += [each._parameters for each in modules] if own_train else []
        tables = [
            (each, each.copy())
            for each in (*map(vars, modules), *tensors)
            if each and isinstance(each, dict)
        ]
        values = [
            (each, each.clone()) for table in tensors for each in table.values() if each is not None
        ]
        undo.callback(_put_back, tables, values)
        if own_train:
            undo.callback(_resume, [(each, each.training) for each in modules])
            root.eval()
        else:
            for module in modules:
                vars(module)["training"] = False  # as eval() does, in a tenth of the time

    def memento(self) -> Memento | None:
        if self._vetted[0] is not self.model:
            self._vetted = self.model, torch_state.is_self_contained(self.model)
        return torch_state.memento(self.model) if self._vetted[1] else None

    def watch(self, x: Floats) -> tuple[Floats, Dense | None]:
        seen = self._linear = []
        try:
            outputs = self.outputs(x)
        finally:
            self._linear = None
        if not seen:
            return outputs, None
        # Forms that failed part way have been seen too: each layer's last call counts.
        layers, inputs = zip(*dict(seen).items())
        last = _pair(layers[-1].weight, layers[-1].bias)
        return outputs, Dense(partial(_weights, layers), list(inputs), last)


def _lacks_forward(module: Any) -> bool:
    name = getattr(module.forward, "__qualname__", "")
    return name in ("_forward_unimplemented", "LightningModule.forward")


def _weights(layers: Iterable[Any]) -> Weights:
    # Not `layer.weight`: under spectral norm, reading that while training changes the model.
    return [_pair(layer._parameters["weight"], layer.bias) for layer in layers]


def _pair(weight: Any, bias: Any) -> tuple[Any, Any]:
    return plain(weight).T, np.zeros(len(weight)) if bias is None else plain(bias)


def _resume(modes: list[tuple[Any, bool]]) -> None:
    for module, training in modes:  # parents come before their children
        if module.training != training:
            module.train(training)


def _put_back(tables: list[tuple[Any, Any]], values: list[tuple[Any, Any]]) -> None:
    for table, before in tables:
        restore(table, before)
    for tensor, before in values:
        if not torch.equal(tensor, before):
            tensor.data.copy_(before)


def put_at_rest(undo: ExitStack) -> None:
    """No gradients are kept, and the random state is put back."""
    undo.enter_context(torch.no_grad())
    undo.callback(torch.set_rng_state, torch.get_rng_state())
    if torch.cuda.is_initialized():
        undo.callback(torch.cuda.set_rng_state_all, torch.cuda.get_rng_state_all())
