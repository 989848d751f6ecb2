"""Numbers as they are written in pictures and captions."""

import math


def typeset(number: str) -> str:
    """With true minus signs, and exponents without padding."""
    mantissa, _, power = number.partition("e")
    return (f"{mantissa}e{int(power)}" if power else mantissa).replace("-", "−")


def figure(value: float, digits: int = 4) -> str:
    """To a fixed count of significant digits, so that a changing number keeps its shape."""
    rounded = float(f"{value:.{digits - 1}e}")
    if rounded == 0:
        return "0"
    power = math.floor(math.log10(abs(rounded)))
    if -3 <= power < 7:
        return typeset(f"{value:,.{max(0, digits - 1 - power)}f}")
    return typeset(f"{value:.{digits - 1}e}")


def share(value: float) -> str:
    """A percentage that is 100% only if it is all."""
    return f"{math.floor(value * 1000 + 1e-6) / 10:g}%" if value > 0.99 else f"{value:.0%}"
