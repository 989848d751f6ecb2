"""The options that decide how a picture looks, and the words that it uses."""

import os
import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from animate import limits
from animate.options import SWITCH, Group, Kind, choice, option, pairs, require, text
from animate.style import names
from animate.style.sizes import SIZES, SMALLEST, Size, read_size
from animate.style.themes import THEMES, Theme
from animate.style.words import LANGUAGES, WORDS, Phrase

_NAMED_THEME = choice(THEMES)
_THEME = Kind(
    _NAMED_THEME.expects,
    lambda value: value if isinstance(value, Theme) else _NAMED_THEME.convert(value),
    "NAME",
    THEMES,
)
_SIZE = Kind(
    f"WIDTHxHEIGHT with sides from {SMALLEST} to {limits.SIDE:,}, or one of {', '.join(SIZES)}",
    read_size,
    "WxH",
    SIZES,
)

_FONT = Kind("a font file, or the name of an installed family", os.fspath, "FONT")


def _end(value: Any) -> float:
    """A number, or a date as days since 1970."""
    if isinstance(value, int | float) or not re.match(r"\d{4}-\d\d-\d\d", str(value)):
        return float(value)
    moment = datetime.fromisoformat(str(value)).replace(tzinfo=None)
    return (moment - datetime(1970, 1, 1)) / timedelta(days=1)


def _ends(value: Any) -> tuple[float, float]:
    require(not isinstance(value, str))
    low, high = map(_end, value)
    require(max(abs(low), abs(high)) < limits.MAGNITUDE and high - low > 1e-12 * abs(high) + 1e-200)
    return low, high


_ENDS = Kind("two numbers, or dates such as 2024-03-01, the lower first", _ends, ("LO", "HI"))


@dataclass(frozen=True)
class Look(Group):
    size: Size = option("blog", _SIZE, "pixels, such as 1280x720, or a name")
    theme: str | Theme = option("light", _THEME, "the colours")
    lang: str = option("en", choice(LANGUAGES), "the language of pictures, captions and decks")
    title: str | None = option(None, text(), "in place of each scene's own title")
    xlabel: str | None = option(None, text(), "the x axis' label (default the column's name)")
    ylabel: str | None = option(None, text(), "the y axis' label")
    xlim: tuple[float, float] | None = option(None, _ENDS, "the ends of the x axis")
    ylim: tuple[float, float] | None = option(None, _ENDS, "the ends of the y axis")
    label: tuple[tuple[str, str], ...] = option(
        (), pairs(text("NAME"), text(), 40), "other text for a label, as in data=Measured"
    )
    color: tuple[tuple[str, str], ...] = option(
        (), pairs(text("NAME"), text("COLOUR"), 40), "another colour, as in fit=crimson"
    )
    font: str | None = option(None, _FONT, "a font file, or an installed family")
    transparent: bool = option(False, SWITCH, "leave the background out")

    @property
    def colours(self) -> Theme:
        theme = self.theme if isinstance(self.theme, Theme) else THEMES[self.theme]
        if self.font:
            theme = theme.but(font=self.font)
        return names.recoloured(theme, self.color) if self.color else theme

    def without_axes(self) -> "Look":
        """For a plot of the loss beside one of the data, whose axes the options mean."""
        return replace(self, xlabel=None, ylabel=None, xlim=None, ylim=None)

    def called(self, name: object, *others: object) -> str:
        """A label as --label has it, under any of its names. For classes, columns and runs."""
        renamed = names.find(self.label, (name, *others))
        return str(name) if renamed is None else renamed

    def ink(self, default: str, *known_as: object) -> str:
        """The colour that --color gives to any of these names, such as a class's or "held out"."""
        if not self.color:
            return default
        written = [self.say(name) for name in known_as if isinstance(name, str) and name in WORDS]
        return names.find(self.color, [*known_as, *written]) or default

    def say(self, key: str | Phrase, /, **values: Any) -> str:
        """A phrase in this language, unless --label has another. Whole numbers get commas."""
        phrase = WORDS[key] if isinstance(key, str) else key
        spelled = {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}
        said = phrase[LANGUAGES.index(self.lang)].format(**spelled)
        return self.called(said, phrase[0].format(**spelled)) if self.label else said

    def term(self, english: str) -> str:
        """A name that a run holds in English, in this language if it is one that we know."""
        return self.say(english) if english in WORDS else english

    def sentence(self, text: str) -> str:
        """With a full stop, unless it has an ending."""
        return text if text[-1:] in ".?!。？！" else self.say("sentence", text=text)

    def sentences(self, *parts: str) -> str:
        return ("" if self.lang == "ja" else " ").join(part for part in parts if part)

    def value(self, option: str | None, value: str) -> str:
        """One value of a compared option, as a label."""
        known = [key for key in (f"value.{option}.{value}", f"value.{option}") if key in WORDS]
        return self.called(self.say(known[0], value=value) if known else value, value)

    def units(self, count: int, activation: str | None) -> str:
        """Such as "20 sigmoids"."""
        unit = self.say(f"unit.{activation}" if f"unit.{activation}" in WORDS else "unit")
        return self.say("unit.one" if count == 1 else "unit.count", count=count, unit=unit)
