import pytest
from hypothesis import given
from hypothesis import strategies as st

from animate.scenes.explainers.backprop.arithmetic import Number, digits_apart, products, written


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.5349, "0.53"),
        (-12.345678, "−12.35"),
        (0.04249, "0.042"),
        (0.00031, "0.00031"),
        (3.14e-7, "3.1e−7"),
        (1234.56, "1,235"),
        (7.891e8, "7.89e8"),
        (15.0, "15"),
        (0.999, "1.00"),
        (-0.0, "0"),
    ],
)
def test_how_numbers_are_written(value, text):
    assert written(value) == text


def read(text):
    return float(text.replace("−", "-").replace(",", ""))


SIZES = st.floats(1e-6, 1e7) | st.floats(-1e7, -1e-6)


@given(SIZES, SIZES, SIZES)
def test_written_operands_give_the_written_result(a, b, c):
    w, x, bias, result = (Number("n", value, "value") for value in (a, b, c, a * b + c))
    equation = products([(w, x)], [bias], result)
    first, second, third = (read(written(each, equation.extra)) for each in (a, b, c))
    assert read(written(first * second + third)) == read(result.text) or equation.extra == 12


def test_digits_are_added_only_where_they_are_needed():
    def extra(a, b):
        numbers = (Number("n", value, "value") for value in (a, b, a * b))
        return products([(next(numbers), next(numbers))], [], next(numbers)).extra

    assert extra(0.4101, 1.1201) == 0
    assert extra(6.116, 1.967) == 1  # 6.12 × 1.97 is 12.06, and the product is 12.03
    assert digits_apart(3.0301, 3.0322) == 1 and digits_apart(1, 2) == 0


def test_a_result_that_ends_on_a_half_is_written_with_it():
    w, x = Number("w", -7.5 / 1.5491, "weight"), Number("x", 1.5491, "value")
    equation = products([(w, x)], [Number("b", 1.875, "bias")], Number("z", -5.625 - 1e-15, "sum"))
    shown = [
        float(written(each.value, equation.extra).replace("−", "-")) for each in equation.operands
    ]
    assert equation.result.text == "−5.625" and f"{equation.work(*shown):.3f}" == "-5.625"
