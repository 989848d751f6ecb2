"""What a function or an object uses: the variables that it closes over, its attributes, and so on.

Users give the Recorder `model.predict` or `lambda x: net(x / 10)` as often as a model itself.
"""

from collections import deque
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

Path = tuple[Hashable, ...]  # the keys that lead from a model to something that it uses

_MOST = 400  # things that are looked through
_WIDEST = 64  # of those, in one container
# Nothing of a user's is behind the functions of the first, or inside the objects of the second.
_LIBRARIES = {"equinox", "flax", "jax", "keras", "numpy", "scipy", "sklearn", "torch"}
_CLOSED = {"keras", "logging", "pandas", "polars", "sklearn", "torch"}
_CODE = (ModuleType, type, FunctionType, BuiltinFunctionType)


def reachable(model: Any) -> Iterator[tuple[Path, Any]]:
    """The model, and then what it uses, the nearest first."""
    queue: deque[tuple[Path, Any]] = deque([((), model)])
    seen = {id(model): model}
    while queue:
        path, thing = queue.popleft()
        yield path, thing
        for key, part in islice(_parts(thing).items(), _WIDEST):
            plain = part is None or isinstance(part, str | int | float | type | ModuleType)
            if not plain and id(part) not in seen and len(seen) < _MOST:
                seen[id(part)] = part
                queue.append(((*path, key), part))


def follow(model: Any, paths: list[Path]) -> list[Any]:
    """What is now at the end of each path. Raises LookupError if the model has changed shape."""
    opened: dict[int, Mapping[Any, Any]] = {}
    found = []
    for path in paths:
        thing = model
        for key in path:
            if id(thing) not in opened:
                opened[id(thing)] = _parts(thing)
            thing = opened[id(thing)][key]
        found.append(thing)
    return found


def is_array(thing: Any) -> bool:
    return isinstance(getattr(thing, "shape", None), tuple) and hasattr(thing, "dtype")


def is_from_a_library(thing: Any) -> bool:
    """Whether a class, a function or a module is none of the user's own."""
    name = thing.__name__ if isinstance(thing, ModuleType) else thing.__module__ or ""
    return name.partition(".")[0] in {*_LIBRARIES, "builtins", "math"}


def is_fixed(thing: Any) -> bool:
    """Whether a value cannot change in place, or a function reads no variable of the user's."""
    if isinstance(thing, tuple):
        return all(map(is_fixed, thing))
    if isinstance(thing, FunctionType) and not is_from_a_library(thing):
        used = _variables(thing).values()
        return all(isinstance(each, _CODE) and is_from_a_library(each) for each in used)
    return thing is None or isinstance(
        thing, str | int | float | FunctionType | BuiltinFunctionType
    )


def _parts(thing: Any) -> Mapping[Any, Any]:
    if isinstance(thing, dict):
        return thing
    if isinstance(thing, list | tuple):
        return dict(enumerate(thing[:_WIDEST]))
    if isinstance(thing, MethodType):
        return {"self": thing.__self__, "function": thing.__func__}
    if isinstance(thing, partial):
        return {"function": thing.func, "arguments": thing.args, **thing.keywords}
    attributes = getattr(thing, "__dict__", {})
    if "__wrapped__" in attributes:
        return {"wrapped": attributes["__wrapped__"]}
    if isinstance(thing, FunctionType):
        return {} if _package(thing) in _LIBRARIES else _variables(thing)
    if is_array(thing) or _is_closed(type(thing).__mro__):
        return {}
    return thing if isinstance(thing, Mapping) else attributes


@lru_cache
def _is_closed(kinds: tuple[type, ...]) -> bool:
    return any(_package(each) in _CLOSED for each in kinds)


def _variables(function: FunctionType) -> dict[Any, Any]:
    shared = function.__globals__
    variables = {name: shared[name] for name in _names(function.__code__) if name in shared}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # the variable has no value yet
            variables[name] = cell.cell_contents
    return variables | dict(enumerate(function.__defaults__ or ()))


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner)


def _package(thing: Any) -> str:
    return (thing.__module__ or "").partition(".")[0]
