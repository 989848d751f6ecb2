"""Copying the state of PyTorch modules, where that is all that their outputs depend on."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any

import torch

from animate.recording.adapters.memento import LARGEST, Memento
from animate.recording.adapters.reach import is_fixed, is_from_a_library

_PLUMBING = frozenset(vars(torch.nn.Module()))  # the attributes that every module has


def has_its_own_modes(module: Any) -> bool:
    scripted = isinstance(module, torch.jit.ScriptModule)
    return scripted or type(module).train is not torch.nn.Module.train


def is_self_contained(model: Any) -> bool:
    """Whether it is a small module that reads only parameters, buffers and plain attributes."""
    if not isinstance(model, torch.nn.Module):
        return False
    for module in model.modules():
        attributes = [value for name, value in vars(module).items() if name not in _PLUMBING]
        if has_its_own_modes(module) or not _reads_only_itself(type(module).__mro__):
            return False
        if not all(map(is_fixed, attributes)):
            return False
    tensors = [*model.parameters(), *model.buffers()]
    return sum(each.numel() for each in tensors) <= LARGEST


@lru_cache
def _reads_only_itself(kinds: tuple[type, ...]) -> bool:
    """Whether the user's classes hold only methods, and those use no outside variable."""
    for kind in kinds:
        if is_from_a_library(kind):
            continue
        for name, member in vars(kind).items():
            runs = name == "__call__" or not name.startswith("__")
            if runs and not (callable(member) and is_fixed(member)):
                return False
    return True


def memento(model: Any) -> Memento | None:
    """None if it has no parameters, or has hooks, which may read anything."""
    if torch.is_inference_mode_enabled():  # copies made in it are of no use to autograd
        return None
    states, weights, modules = [], None, [model]
    for module in modules:
        if module._forward_hooks or module._forward_pre_hooks:
            return None
        state = vars(module).copy()
        state["_forward_hooks"], state["_forward_pre_hooks"] = {}, {}  # some may be added later
        state["_modules"] = module._modules.copy()
        state["_parameters"] = _copies(module._parameters)
        state["_buffers"] = _copies(module._buffers)
        states.append((module, state))
        modules += [each for each in module._modules.values() if each is not None]
        for name, parameter in module._parameters.items():
            if parameter is not None and parameter.requires_grad:
                weights = state["_parameters"][name]
    return None if weights is None else Memento(partial(_revisit, model, states), weights)


def _copies(tensors: dict[str, Any]) -> dict[str, Any]:
    return {name: each if each is None else each.data.clone() for name, each in tensors.items()}


@contextmanager
def _revisit(model: Any, states: list[tuple[Any, dict[str, Any]]]) -> Iterator[Any]:
    """The modules' own attributes are set aside meanwhile, so their tensors are never written."""
    present = [(module, vars(module)) for module, _ in states]
    try:
        for module, state in states:
            object.__setattr__(module, "__dict__", state)
            for parameter in state["_parameters"].values():  # `forward` may differentiate by it
                if parameter is not None and parameter.is_floating_point():
                    parameter.requires_grad_()
        yield model
    finally:
        for module, state in present:
            object.__setattr__(module, "__dict__", state)
