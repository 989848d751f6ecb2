"""How the explainers write activation functions, subscripts and dates."""

import numpy as np

_SYMBOLS = {
    "sigmoid": "σ",
    "relu": "ReLU",
    "leaky-relu": "LReLU",
    "gelu": "GELU",
    "silu": "SiLU",
    "sine": "sin",
    "gaussian": "gauss",
    "linear": "id",
}

_DEFINITIONS = {
    "sigmoid": "1 ÷ (1 + exp(−z))",
    "relu": "max(z, 0)",
    "leaky-relu": "max(z, 0.01 × z)",
    "silu": "z ÷ (1 + exp(−z))",
    "softplus": "ln(1 + exp(z))",
    "gaussian": "exp(−z²)",
    "linear": "z",
}

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def function_symbol(activation: str) -> str:
    return _SYMBOLS.get(activation, activation)


def definition(activation: str) -> str:
    """Such as "ReLU(z) = max(z, 0)". Nothing for tanh and sin, which a calculator has, or GELU."""
    if activation not in _DEFINITIONS:
        return ""
    return f"{function_symbol(activation)}(z) = {_DEFINITIONS[activation]}"


def date_text(days: float) -> str:
    """Days since 1970 as a date, with the time if it has one."""
    moment = np.datetime64(round(days * 86400), "s")
    return str(np.datetime_as_string(moment, unit="auto")).replace("T", " ")


def subscript(*numbers: int) -> str:
    return "".join(map(str, numbers)).translate(_SUBSCRIPTS)
