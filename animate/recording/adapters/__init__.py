"""Reading curves off each framework's models. A framework is imported only by its own adapter."""

import sys
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any

from animate.errors import AnimateError
from animate.recording.adapters.base import Adapter

# A model's module and base class, and its adapter. A Keras model may be a PyTorch module too.
ADAPTERS = (
    ("keras", "Layer", "animate.recording.adapters.keras:KerasAdapter"),
    ("torch.nn", "Module", "animate.recording.adapters.torch:TorchAdapter"),
    ("sklearn.base", "BaseEstimator", "animate.recording.adapters.sklearn:SklearnAdapter"),
)


def adapt(model: Any, x: Any, units: Callable[[Any], Any] | None) -> Adapter:
    for module, base, adapter in ADAPTERS:
        if isinstance(model, getattr(sys.modules.get(module), base, ())):
            return resolve_name(adapter)(model, x, units)
    if not callable(model):
        raise AnimateError(
            f"A {type(model).__name__} cannot be called on x. Give the Recorder a function from "
            "x to y, such as model.predict."
        )
    return Adapter(model, x, units)
