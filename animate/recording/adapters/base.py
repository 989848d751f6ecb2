"""The adapter for a plain function, which the frameworks' adapters extend."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, NamedTuple

import numpy as np

from animate.arrays import Floats, floats
from animate.errors import AnimateError


class Units(NamedTuple):
    activations: Floats  # (H, G)
    weights: Floats  # (H,)
    bias: float


class Adapter:
    precision = 1e-6  # of the model's arithmetic
    rows = 768  # given to the model at once: few enough to stay in the processor's cache

    def __init__(self, model: Any, x: Any, units: Callable[[Any], Any] | None) -> None:
        self.model = model
        self.name = type(model).__name__
        self._units = units
        self._shape = (-1, 1) if len(np.shape(x)) > 1 else (-1,)
        self._tensor = x.new_empty(0) if hasattr(x, "new_empty") else None

    def ready(self) -> bool:
        """Whether the model can predict yet."""
        return True

    def given(self, x: Floats) -> Any:
        """x in the form in which the user gave it to the Recorder."""
        x = x.reshape(self._shape).copy()
        return x if self._tensor is None else self._tensor.new_tensor(x)

    def call(self, x: Floats) -> Any:
        return self.model(self.given(x))

    def call_with_units(self, x: Floats) -> tuple[Any, tuple[Any, Any, Any] | None]:
        """The prediction, and what may be the (activations (N, H), weights, bias) behind it."""
        return self.call(x), None

    @contextmanager
    def undisturbed(self) -> Iterator[None]:
        """Inside this, calling the model leaves no trace on the training."""
        with ExitStack() as stack:
            stack.callback(random.setstate, random.getstate())
            stack.callback(np.random.set_state, np.random.get_state())
            if torch := sys.modules.get("torch"):
                # A function may wrap PyTorch modules. Each is put in eval mode as it is called.
                def calm(module: Any, inputs: Any) -> None:
                    stack.callback(setattr, module, "training", module.training)
                    module.training = False

                stack.enter_context(torch.nn.modules.module.register_module_forward_pre_hook(calm))
                stack.enter_context(torch_at_rest(torch))
            yield

    def predict(self, x: Floats) -> Floats:
        return _one_each(self.call(x), len(x))

    def look(self, x: Floats, grid: int) -> tuple[Floats, Floats, Units | None]:
        """The output on the first `grid` of x and on the rest, and units that sum to the first."""
        output, found = (self.call(x), None) if self._units else self.call_with_units(x)
        y = _one_each(output, len(x))
        found = self._units(self.given(x)) if self._units else found
        units = None if found is None else self._summing(y, grid, *found)
        if self._units and units is None and np.isfinite(y).all():
            raise AnimateError(
                "What units(x) returns does not add up to the model's output. It must return "
                "(activations (N, H), weights (H,), bias), with y = activations @ weights + bias."
            )
        return y[:grid].copy(), y[grid:], units

    def _summing(
        self, y: Floats, grid: int, activations: Any, weights: Any, bias: Any
    ) -> Units | None:
        weights, bias, fit = floats(weights).ravel(), floats(bias), y[:grid]
        if np.shape(activations) != (len(y), len(weights)) or bias.size != 1:
            return None
        # Most of a snapshot is these, so they are kept no wider than the model made them.
        narrow = getattr(activations, "itemsize", 8) <= 4
        hidden = floats(activations[:grid], np.float32 if narrow else np.float64)
        total = hidden.dot(weights) + bias.item()
        error = total - fit
        if error.dot(error) <= self.precision**2 * fit.dot(fit):  # the usual case, and quickly seen
            return Units(hidden.T, weights, bias.item())
        if not np.isfinite(error).all():
            return None
        size = (np.abs(hidden) @ np.abs(weights)).max() + abs(bias.item())
        if np.abs(error).max() <= self.precision * size:  # rounding in terms that cancel
            return Units(hidden.T, weights, bias.item())
        # A model may scale its output back to the data's units after its last layer.
        centred = total - total.mean()
        scale = centred @ fit / (centred @ centred or 1)
        shift = fit.mean() - scale * total.mean()
        allowed = self.precision * (abs(scale) * size + abs(shift))
        if np.abs(scale * total + shift - fit).max() > allowed:
            return None
        return Units(hidden.T, scale * weights, scale * bias.item() + shift)


@contextmanager
def torch_at_rest(torch: Any) -> Iterator[None]:
    """No gradients are kept, and PyTorch's random state is put back."""
    state = torch.get_rng_state()
    cuda = torch.cuda.get_rng_state_all() if torch.cuda.is_initialized() else []
    try:
        with torch.no_grad():
            yield
    finally:
        torch.set_rng_state(state)
        torch.cuda.set_rng_state_all(cuda)


def _one_each(output: Any, count: int) -> Floats:
    try:
        values = floats(output)
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.size != count:
        raise AnimateError(
            f"For {count} values of x the model gave a {type(output).__name__} of {values.size} "
            "numbers. It must give one y for each x: wrap it in a function that does."
        )
    return values.ravel()
