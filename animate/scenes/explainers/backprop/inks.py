"""Values on their way forward, and derivatives on their way back, each have their own ink."""

from animate.scenes.explainers.backprop.arithmetic import Number
from animate.style.look import Look


def backward_ink(look: Look) -> str:
    return look.ink(look.colours.accent(0), "derivative", "derivatives", "gradient")


def ink(look: Look, number: Number) -> str:
    if number.role in ("value", "sum", "rest", "loss", "new value", "new loss"):
        return look.colours.fit
    if number.role in ("blame", "gradient", "derivative", "share", "slope"):
        return backward_ink(look)
    return look.colours.ink
