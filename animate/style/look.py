"""The options that decide how a picture looks, and the words that it uses."""

from dataclasses import dataclass
from typing import Any

from animate import limits
from animate.options import Group, Kind, choice, option, text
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


@dataclass(frozen=True)
class Look(Group):
    size: Size = option("blog", _SIZE, "pixels, such as 1280x720, or a name")
    theme: str | Theme = option("light", _THEME, "the colours")
    lang: str = option("en", choice(LANGUAGES), "the language of pictures, captions and decks")
    title: str | None = option(None, text(), "in place of each scene's own title")
    xlabel: str | None = option(None, text(), "the x axis' label (default the column's name)")
    ylabel: str | None = option(None, text(), "the y axis' label")

    @property
    def colours(self) -> Theme:
        return self.theme if isinstance(self.theme, Theme) else THEMES[self.theme]

    def say(self, key: str | Phrase, /, **values: Any) -> str:
        """A phrase in this language. Whole numbers get their thousands marks."""
        phrase = WORDS[key] if isinstance(key, str) else key
        spelled = {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}
        return phrase[LANGUAGES.index(self.lang)].format(**spelled)

    def sentence(self, text: str) -> str:
        """With a full stop, unless it has an ending."""
        return text if text[-1:] in ".?!。？！" else self.say("sentence", text=text)

    def sentences(self, *parts: str) -> str:
        return ("" if self.lang == "ja" else " ").join(part for part in parts if part)

    def value(self, option: str | None, value: str) -> str:
        """One value of a compared option, as a label."""
        known = [key for key in (f"value.{option}.{value}", f"value.{option}") if key in WORDS]
        return self.say(known[0], value=value) if known else value

    def units(self, count: int, activation: str | None) -> str:
        """Such as "20 sigmoids"."""
        unit = self.say(f"unit.{activation}" if f"unit.{activation}" in WORDS else "unit")
        return self.say("unit.one" if count == 1 else "unit.count", count=count, unit=unit)
