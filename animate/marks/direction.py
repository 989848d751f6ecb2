"""Lines that hold right-to-left scripts, such as Arabic and Hebrew."""

import re
import unicodedata

from animate.style.text import JOINERS, clusters

_BACKWARDS = ("R", "AL")


def right_to_left(text: str) -> bool:
    """A line runs as its first letter does."""
    strong = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", *_BACKWARDS))
    return next(strong, "L") != "L"


def mixed(text: str) -> bool:
    """Whether any of the text runs from right to left."""
    return not text.isascii() and any(map(right_to_left, text))


def from_the_left(text: str) -> list[str]:
    """The letters, each with its marks, in their order on the page. Brackets are mirrored."""
    if not mixed(text):
        return clusters(text)
    from bidi import get_display

    # A joiner stands between two letters, so once they are turned round it belongs to neither.
    parts = re.split(f"([{JOINERS}])", get_display(text))
    return [letter for part in parts for letter in clusters(part)]
