"""Looking at each framework's models. A framework is imported only by its own adapter."""

import sys
from pkgutil import resolve_name
from typing import Any

from animate.recording.adapters.base import Adapter
from animate.recording.adapters.forms import Like
from animate.recording.adapters.reach import reachable

# A module, a class in it, and the adapter for a model that is, or uses, something of that class.
# A Keras model may be a PyTorch module too.
ADAPTERS = (
    ("keras", "Layer", "keras:KerasAdapter"),
    ("torch.nn", "Module", "torch:TorchAdapter"),
    ("sklearn.base", "BaseEstimator", "sklearn:SklearnAdapter"),
    ("flax.nnx", "Module", "jax:JaxAdapter"),
    ("jax", "Array", "jax:JaxAdapter"),
    ("torch", "Tensor", "torch:TorchAdapter"),
)


def adapt(model: Any, like: Like) -> Adapter:
    used = [thing for _, thing in reachable(model)]
    for module, name, adapter in ADAPTERS:
        kind = getattr(sys.modules.get(module), name, ())
        if any(isinstance(thing, kind) for thing in used):
            return resolve_name(f"{__name__}.{adapter}")(model, like)
    if "torch" in sys.modules:  # a function may still call a module, or draw PyTorch's numbers
        return resolve_name(f"{__name__}.torch:TorchAdapter")(model, like)
    return Adapter(model, like)
