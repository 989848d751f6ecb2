"""The names by which --label and --color pick out a part of a picture."""

import functools
import re
from collections.abc import Iterable
from typing import Any

from animate.style.themes import Theme

Named = tuple[tuple[str, str], ...]  # (name, text or colour)

# Other words that users have for the same thing.
_SYNONYMS = {
    "network": "fit",
    "model": "fit",
    "prediction": "fit",
    "curve": "fit",
    "data": "points",
    "truth": "true curve",
    "holdout": "held out",
    "validation": "held out",
    "text": "ink",
}
THEME_INKS = ("background", "panel", "grid", "faint", "muted", "ink", "points", "fit")


@functools.lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """Letter case, and a hyphen or underscore between words, make no difference."""
    words = re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])", " ", name.strip().casefold())
    return _SYNONYMS.get(words, words)


def find(given: Named, names: Iterable[Any]) -> str | None:
    """What was given last for any of the names."""
    if not given:
        return None
    wanted = {plain(str(name)) for name in names}
    return next((value for name, value in reversed(given) if plain(name) in wanted), None)


def recoloured(theme: Theme, given: Named) -> Theme:
    found = {ink: find(given, [ink]) for ink in THEME_INKS}
    return theme.but(**{ink: colour for ink, colour in found.items() if colour})
