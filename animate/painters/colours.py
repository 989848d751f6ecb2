"""Colours, from the ways in which a theme may spell them."""

import functools
import re

from animate.errors import AnimateError


@functools.lru_cache(maxsize=1024)
def rgba(colour: str, alpha: float = 1) -> tuple[float, float, float, float]:
    # The themes' own spelling is read here, since matplotlib is slow to import.
    if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour):
        red, green, blue = bytes.fromhex(colour[1:])
        return red / 255, green / 255, blue / 255, alpha
    from matplotlib.colors import to_rgba

    try:
        return to_rgba(colour, alpha)
    except ValueError:
        raise AnimateError(f"{colour!r} is not a colour. Write it like '#1c63d5'.") from None


def hex_colour(colour: str) -> str:
    """As pages and decks spell it."""
    return "#" + bytes(round(255 * part) for part in rgba(colour)[:3]).hex()
