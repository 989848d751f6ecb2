"""Colours. The accents are told apart with any common colour blindness, and labelled as well."""

from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from animate.errors import AnimateError
from animate.options import suggestion

Dash = tuple[float, ...] | None


@dataclass(frozen=True)
class Theme:
    """Colours are as matplotlib spells them. The defaults are the light theme."""

    background: str = "#ffffff"
    panel: str = "#f2f4f7"  # tiles and bands
    grid: str = "#e6e9ee"
    faint: str = "#b4bcc8"  # axes, and units that are not singled out
    muted: str = "#626c7c"  # secondary text
    ink: str = "#1b2330"  # titles
    points: str = "#465062"
    fit: str = "#1c63d5"
    accents: tuple[str, ...] = ("#d9620b", "#0a8f72", "#b8489b", "#9c7c00", "#3d4757")
    dashes: tuple[Dash, ...] = (None,)  # for curves that otherwise differ only in colour
    font: str | Path | None = None  # a font file, or an installed family's name

    def __post_init__(self) -> None:
        if not all(isinstance(each, list | tuple) and each for each in (self.accents, self.dashes)):
            raise AnimateError("A theme's accents and dashes are each a list of at least one.")
        object.__setattr__(self, "accents", tuple(self.accents))
        object.__setattr__(self, "dashes", tuple(map(_dash, self.dashes)))
        for colour in self.inks():
            if not isinstance(colour, str | tuple):
                raise AnimateError(f"{colour!r} is not a colour. Write it like '#1c63d5'.")
        if not isinstance(self.font, str | Path | None):
            raise AnimateError(
                f"A theme's font is a font file or an installed family's name, not {self.font!r}."
            )

    def but(self, **changes: Any) -> Self:
        """This theme with some colours, or the font, changed."""
        known = [each.name for each in fields(self)]
        for name in changes.keys() - known:
            raise AnimateError(f"A theme has no {name!r}.{suggestion(name, known)}")
        return replace(self, **changes)

    def inks(self) -> list[str]:
        others = ("accents", "dashes", "font")
        return [*self.accents, *(ink for name, ink in vars(self).items() if name not in others)]

    def accent(self, number: int) -> str:
        return self.accents[number % len(self.accents)]

    def dash(self, number: int) -> Dash:
        return self.dashes[number % len(self.dashes)]

    def series(self, number: int) -> str:
        """The colour of one run among several."""
        return self.accent(number - 1) if number else self.fit


def _dash(lengths: Any) -> Dash:
    if lengths is None:
        return None
    pairs = isinstance(lengths, list | tuple) and lengths and len(lengths) % 2 == 0
    if not pairs or not all(isinstance(each, int | float) and each > 0 for each in lengths):
        raise AnimateError(f"A theme's dash is None, or lengths such as (6, 3), not {lengths!r}.")
    return tuple(lengths)


THEMES = {
    "light": Theme(),
    "dark": Theme(
        background="#11161d",
        panel="#1c232d",
        grid="#252d39",
        faint="#525e6f",
        muted="#9ba7b7",
        ink="#eef2f7",
        points="#c3ccd9",
        fit="#5ca9ff",
        accents=("#ff9d4d", "#3ed1ab", "#ec8fd3", "#e3cb57", "#dfe5ee"),
    ),
    "print": Theme(
        panel="#f2f2f2",
        grid="#e6e6e6",
        faint="#b8b8b8",
        muted="#505050",
        ink="#000000",
        points="#707070",
        fit="#000000",
        accents=("#303030", "#686868", "#303030", "#686868", "#303030"),
        dashes=(None, (6, 3), (1, 3), (10, 3, 1, 3), (3, 3), (14, 4)),
    ),
}
