"""--compare: the same job, once for each of several values of one option."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from animate import limits
from animate.data.options import DataOptions
from animate.errors import AnimateError
from animate.options import Group, Kind, flag, option, require, spell, suggestion
from animate.training.options import TrainingOptions


def _comparison(value: Any) -> str:
    """As "key=a,b". A value that holds commas itself, as 20,20 does, goes in brackets."""
    if isinstance(value, Mapping):
        ((key, values),) = value.items()
        words = [spell(each) for each in values]
        if key == "range":
            words = [word.replace(",", ":") for word in words]
        value = f"{key}=" + ",".join(f"[{word}]" if "," in word else word for word in words)
    require(isinstance(value, str) and "=" in value)
    variants(value)
    return str(value)


def variants(comparison: str) -> tuple[str, list[str]]:
    """The name of the option that varies, and its values as they were typed."""
    key, _, listed = comparison.partition("=")
    key = key.strip().lstrip("-").replace("-", "_")
    known = DataOptions.names() + TrainingOptions.names()
    if key not in known:
        raise AnimateError(
            f"--compare cannot vary {key!r}.{suggestion(key, known)} "
            f"It varies one of {', '.join(flag(name)[2:] for name in known)}."
        )
    values = [_unbracketed(value.strip()) for value in _split_outside_brackets(listed)]
    if not 2 <= len(set(values)) == len(values) <= limits.COMPARED:
        raise AnimateError(
            f"--compare takes 2 to {limits.COMPARED} different values, "
            f"as in activation=sigmoid,relu, not {comparison!r}."
        )
    return key, values


def _split_outside_brackets(listed: str) -> list[str]:
    values, depth = [""], 0
    for character in listed:
        if character in "([":
            depth += 1
        elif character in ")]":
            depth -= 1
        if character == "," and depth == 0:
            values.append("")
        else:
            values[-1] += character
    return values


def _unbracketed(value: str) -> str:
    return value[1:-1] if value.startswith("[") and value.endswith("]") else value


@dataclass(frozen=True)
class CompareOptions(Group):
    compare: str | None = option(
        None,
        Kind("KEY=A,B, such as activation=sigmoid,relu", _comparison, "KEY=A,B"),
        "train side by side with up to six values of one data or training option",
    )
