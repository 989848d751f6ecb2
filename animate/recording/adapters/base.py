"""The adapter for a plain function, which the frameworks' adapters extend."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from animate import limits
from animate.arrays import Floats, plain
from animate.errors import AnimateError
from animate.recording.adapters import chains
from animate.recording.adapters.forms import Caller, Form, Like
from animate.recording.adapters.memento import Memento
from animate.recording.adapters.reach import reachable

Weights = list[tuple[Any, Any]]  # each layer's weights (I, O) and biases (O,), as numpy arrays

_FINE, _COARSE = 2e-5, 0.03  # the share of an output that rounding explains, with 32 bits and 16


class Dense(NamedTuple):
    """Dense layers that may be the whole model, in the order in which they run."""

    read: Callable[[], Weights]  # as they are at the time
    inputs: list[Any] | None = None  # what each was given in the last call, if that was seen
    last: tuple[Any, Any] | None = None  # and the last one's weights and biases in that call


class Adapter:
    rows = 8192  # given to the model at once
    precision = _FINE  # of the model's arithmetic
    model: Any = None

    def __init__(self, model: Any, like: Like) -> None:
        self.like = like
        self.replace(model)
        self._caller = Caller("the model", self._columns)

    def replace(self, model: Any) -> None:
        known = model is not None and type(model) is type(self.model)  # JAX asks at every step
        if not known and not callable(self.function_of(model)):
            raise AnimateError(
                f"A {type(model).__name__} cannot be called on x. Give the Recorder a function "
                "from x to the outputs, such as model.predict or lambda x: apply(params, x)."
            )
        self.model = model

    # What a framework's adapter may change

    def function_of(self, model: Any) -> Any:
        return model

    def ready(self) -> bool:
        """Whether the model can predict yet."""
        return True

    def declared(self) -> tuple[str | None, tuple[Any, ...] | None]:
        """What the model says its outputs are (a key of READINGS), and its classes."""
        return None, None

    def forms(self) -> Iterable[Form]:
        """The ways to call the model, the likeliest first."""
        return self.plain_forms()

    def plain_forms(self) -> Iterable[Form]:
        """The ways to call a function of the user's."""
        yield from self.like.frames()
        yield from self.like.arrays(np.array)

    def protect(self, undo: ExitStack, used: list[Any]) -> None:
        """Put what the model uses into evaluation mode, and leave in `undo` how to put it back."""

    def watch(self, x: Floats) -> tuple[Floats, Dense | None]:
        """The outputs, and the dense layers that were seen to run."""
        return self.outputs(x), None

    def memento(self) -> Memento | None:
        """None if the outputs may depend on more than can be copied."""
        return None

    # What the Recorder calls

    @property
    def name(self) -> str:
        return type(getattr(self.model, "__self__", self.model)).__name__

    @contextmanager
    def undisturbed(self, *others: Any) -> Iterator[None]:
        """Inside this, calling the model or the other functions leaves no trace on the training."""
        callables = [each for each in (self.model, *others) if each is not None]
        used = [thing for each in callables for _, thing in reachable(each)]
        with ExitStack() as undo, np.errstate(all="ignore"):
            undo.callback(random.setstate, random.getstate())
            _keep_random_state(undo, np.random)
            for thing in used:
                if isinstance(thing, np.random.Generator):
                    bits = thing.bit_generator
                    undo.callback(setattr, bits, "state", bits.state)
                elif isinstance(thing, np.random.RandomState):
                    _keep_random_state(undo, thing)
            for each in callables:  # a network written by hand keeps its last forward pass
                keep_attributes(undo, getattr(each, "__self__", each))
            self.protect(undo, used)
            yield

    @contextmanager
    def revisiting(self, memento: Memento) -> Iterator[None]:
        """Inside this, the model is as it was when the memento was made."""
        present = self.model
        try:
            with memento.revisit() as self.model:
                yield
        finally:
            self.model = present

    def outputs(self, x: Floats) -> Floats:
        """What the model gives for points (N, D), as (N, columns)."""
        function = self.function_of(self.model)
        blocks = (x[start : start + self.rows] for start in range(0, len(x), self.rows))
        return np.concatenate([self._caller(function, block, self.forms) for block in blocks])

    def guesses(self, inputs: int, outputs: int) -> Iterator[Dense]:
        """For a model whose layers cannot be watched as they run."""
        for chain in chains.chains(self.function_of(self.model), inputs, outputs):
            yield Dense(partial(self._read_chain, chain))

    def _read_chain(self, chain: list[chains.Link]) -> Weights:
        return chains.read(self.function_of(self.model), chain)

    def _columns(self, result: Any, points: int) -> Floats:
        self.precision = _precision(getattr(result, "dtype", None))
        values = numbers(result, "the model")
        if values.size == points:
            return values.reshape(points, 1)
        if len(values) != points or values.size > points * limits.CLASSES:
            raise AnimateError(
                f"For {points} points the model gave the shape {values.shape}. It must give one "
                f"number for each point, or one for each of up to {limits.CLASSES} classes: "
                "wrap it in a function that does."
            )
        return values.reshape(points, -1)


@lru_cache  # numpy is slow to name a type
def _precision(dtype: Any) -> float:
    return _COARSE if "float16" in str(dtype) else _FINE


def numbers(result: Any, source: str) -> Floats:
    """A copy of what one of the user's functions returned."""
    try:
        if isinstance(result, tuple) or result is None:
            raise TypeError
        return plain(result).astype(np.float64)
    except (TypeError, ValueError, RuntimeError):
        raise AnimateError(
            f"What {source} gave ({type(result).__name__}) is not an array of numbers. Wrap it in "
            "a function that gives one: the prediction, or each class's probability."
        ) from None


def _keep_random_state(undo: ExitStack, source: Any) -> None:
    before = source.get_state(legacy=False)

    @undo.callback
    def put_back() -> None:
        # Setting the state takes ten times as long as seeing that there is no need to.
        if _comparable(source.get_state(legacy=False)) != _comparable(before):
            source.set_state(before)


def _comparable(state: Any) -> Any:
    if isinstance(state, dict):
        return [_comparable(each) for each in state.values()]
    return state.tobytes() if isinstance(state, np.ndarray) else state


def keep_attributes(undo: ExitStack, thing: Any) -> None:
    """Whatever is assigned to the thing's attributes from now on is undone."""
    attributes = getattr(thing, "__dict__", None)
    if isinstance(attributes, dict):
        undo.callback(restore, attributes, attributes.copy())


def restore(mapping: dict[Any, Any], before: dict[Any, Any]) -> None:
    mapping.update(before)
    if len(mapping) > len(before):
        for key in mapping.keys() - before.keys():
            del mapping[key]
