"""Users' text, as it is shown."""

import functools
import unicodedata

# Invisible, but they decide which letters join, and which way a line runs.
JOINERS = "\u200c\u200d"
DIRECTION_MARKS = "\u200e\u200f"


@functools.lru_cache(maxsize=4096)
def clean(text: str) -> str:
    """On one line, with accents joined to their letters and idle invisible characters gone."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(filter(_counts, unicodedata.normalize("NFC", text)))
    return " ".join(text.split())


def clusters(text: str) -> list[str]:
    """Each letter together with the marks that stand on it."""
    found: list[str] = []
    for character in text:
        if found and (unicodedata.category(character)[0] == "M" or character in JOINERS):
            found[-1] += character
        else:
            found.append(character)
    return found


def _counts(character: str) -> bool:
    if character.isspace() or character in JOINERS + DIRECTION_MARKS:
        return True
    hidden = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return not hidden and character not in "\ufe0e\ufe0f\ufffe\uffff"
