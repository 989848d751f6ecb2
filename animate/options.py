"""How an option is declared once, for both the command line and Python.

Each layer has a Group whose fields are its options. A value may arrive as the text that was
typed or as a Python value; its Kind turns either into the field's type.
"""

import math
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Real
from typing import Any, Self

from animate import limits
from animate.errors import AnimateError


@dataclass(frozen=True)
class Kind:
    expects: str  # completes "--option takes …"
    convert: Callable[[Any], Any]  # raises ValueError or TypeError for anything else
    metavar: str | tuple[str, ...] | None  # None for a switch, a tuple for several words
    choices: Collection[str] = ()
    # For an option that may be given again and again: how one of its values is typed.
    spell_each: Callable[[Any], str] | None = None


def option(default: Any, kind: Kind, help: str) -> Any:
    return field(default=default, metadata={"kind": kind, "help": help})


def flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def suggestion(word: object, known: Iterable[str]) -> str:
    import difflib

    close = difflib.get_close_matches(str(word), list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def convert(name: str, kind: Kind, value: Any) -> Any:
    try:
        return kind.convert(value)
    except AnimateError:
        raise
    except (TypeError, ValueError, OverflowError):
        if isinstance(value, list) and len(value) == 1:  # a repeatable option, given once
            (value,) = value
        raise AnimateError(
            f"{flag(name)} takes {kind.expects}, "
            f"not {value!r:.60}.{suggestion(value, kind.choices)}"
        ) from None


@dataclass(frozen=True)
class Group:
    def __post_init__(self) -> None:
        for each in fields(self):
            value = getattr(self, each.name)
            if value is None:
                value = each.default
            if value is not None:
                value = convert(each.name, each.metadata["kind"], value)
            object.__setattr__(self, each.name, value)

    @classmethod
    def names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @classmethod
    def pick(cls, given: Mapping[str, Any]) -> Self:
        """The group, from those of the given options that belong to it."""
        return cls(**{name: given[name] for name in cls.names() if name in given})

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        defaults = type(self)()
        return {name: value for name, value in vars(self).items() if value != vars(defaults)[name]}

    def arguments(self) -> list[str]:
        """The words that give this group on the command line."""
        kinds = {each.name: each.metadata["kind"] for each in fields(self)}
        words = []
        for name, value in self.changed().items():
            kind = kinds[name]
            if kind.metavar is None:
                words.append(flag(name))
            elif isinstance(kind.metavar, tuple):
                words += [flag(name), *map(spell, value)]
            elif kind.spell_each:
                for each in value:
                    words += _typed(name, kind.spell_each(each))
            else:
                words += _typed(name, spell(value))
        return words


def _typed(name: str, word: str) -> list[str]:
    if word.startswith("-"):  # alone, it would be taken for an option
        return [f"{flag(name)}={word}"]
    return [flag(name), word]


def spell(value: Any) -> str:
    """A value as it would be typed."""
    if isinstance(value, tuple | list):
        return ",".join(map(spell, value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def check_known(given: Iterable[str], *groups: type[Group]) -> None:
    known = [name for group in groups for name in group.names()]
    for name in given:
        if name not in known:
            raise AnimateError(
                f"There is no option {name!r} here.{suggestion(name, known)} "
                f"The options are {', '.join(known)}."
            )


def require(condition: object) -> None:
    """Inside a Kind's convert: refuse the value unless the condition holds."""
    if not condition:
        raise ValueError


def number(low: float = -math.inf, high: float = math.inf, *, above: bool = False) -> Kind:
    def read(value: Any) -> float:
        require(not isinstance(value, bool))
        result = float(value)
        require(math.isfinite(result) and low <= result <= high and not (above and result == low))
        return result

    if high < math.inf:
        return Kind(f"a number from {low:g} to {high:g}", read, "X")
    return Kind(f"a number above {low:g}" if above else f"a number, {low:g} or more", read, "X")


def whole(low: int, high: int) -> Kind:
    def read(value: Any) -> int:
        result = float(value)
        require(result.is_integer() and low <= result <= high and not isinstance(value, bool))
        return int(result)

    return Kind(f"a whole number from {low:,} to {high:,}", read, "N")


def choice(table: Collection[str]) -> Kind:
    def read(value: Any) -> str:
        name = str(value).strip().lower()
        require(name in table)
        return name

    return Kind("one of " + ", ".join(table), read, "NAME", table)


def several(kind: Kind, most: int, *, distinct: bool = False) -> Kind:
    def read(value: Any) -> tuple[Any, ...]:
        require(not isinstance(value, bytes | Mapping))
        items = value.split(",") if isinstance(value, str) else value
        results = [
            kind.convert(item) for item in (items if isinstance(items, Iterable) else [items])
        ]
        require(1 <= len(results) <= most)
        return tuple(dict.fromkeys(results) if distinct else results)

    expects = f"{kind.expects}, or up to {most} of them with commas between"
    return Kind(expects, read, f"{kind.metavar},...", kind.choices)


def repeated(kind: Kind, most: int, spell_each: Callable[[Any], str] = spell) -> Kind:
    """An option that may be given several times. From Python it is one value or a list."""

    def read(value: Any) -> tuple[Any, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        require(len(items) <= most)
        return tuple(kind.convert(item) for item in items)

    expects = f"{kind.expects}, up to {most} times"
    return Kind(expects, read, kind.metavar, spell_each=spell_each)


def pairs(name: Kind, value: Kind, most: int, separator: str = "=") -> Kind:
    """A repeatable NAME=VALUE, as a tuple of (name, value). From Python it may be a mapping."""
    sign = separator.strip()
    either = f"[{sign}{chr(ord(sign) + 0xFEE0)}]"  # a Japanese keyboard types its full-width twin

    def read_one(item: Any) -> tuple[Any, Any]:
        if isinstance(item, str):
            item = [part.strip() for part in re.split(either, item, maxsplit=1)]
        left, right = item
        require(left != "")
        return name.convert(left), value.convert(right)

    form = f"{name.metavar}{separator}{value.metavar}"
    each = repeated(
        Kind(f"{form} ({value.metavar} is {value.expects})", read_one, form),
        most,
        lambda pair: separator.join(map(spell, pair)),
    )

    def read(given: Any) -> tuple[tuple[Any, Any], ...]:
        return each.convert(list(given.items()) if isinstance(given, Mapping) else given)

    return replace(each, convert=read)


def text(metavar: str = "TEXT", most: int = limits.TEXT) -> Kind:
    def read(value: Any) -> str:
        require(isinstance(value, str | Real) and len(str(value)) <= most)
        str(value).encode()  # a console in the wrong encoding leaves lone surrogates
        return str(value)

    return Kind(f"text of up to {most} characters", read, metavar)


def _switch(value: Any) -> bool:
    require(value in (True, False))
    return bool(value)


SWITCH = Kind("True or False", _switch, None)
