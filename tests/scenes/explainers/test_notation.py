"""A definition that is written on screen is the function that the network uses."""

import math

import numpy as np
import pytest

from animate.model.activations import FUNCTIONS
from animate.scenes.explainers.notation import date_text, definition


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if definition(name)])
def test_a_definition_gives_the_activation(name):
    text = definition(name).partition(" = ")[2]
    for sign, python in (("×", "*"), ("÷", "/"), ("²", "**2"), ("−", "-")):
        text = text.replace(sign, python)
    for z in (-1.3, 0.7):
        by_hand = eval(text, {"z": z, "exp": math.exp, "ln": math.log})
        assert by_hand == pytest.approx(FUNCTIONS[name].value(np.array(z)))


def test_a_date_has_a_time_only_if_it_needs_one():
    assert (date_text(10957), date_text(10957.5)) == ("2000-01-01", "2000-01-01 12:00")
