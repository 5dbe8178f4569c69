import pytest

from pacgui.words import number, scientific


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (2.7e-5, "2.7×10⁻⁵"),
        (-1.234e-12, "−1.23×10⁻¹²"),
        (7.7e15, "7.7×10¹⁵"),
        (0.0001, "0.0001"),
        (-1899.2, "−1,899"),
        (float("inf"), "∞"),
    ],
)
def test_a_number_never_has_a_programmers_exponent(value, text):
    assert number(value) == text


def test_scientific_notation_is_the_same_and_takes_any_whole_number():
    assert [scientific(-2.7e-5), scientific(3 * 10**400)] == ["−2.7×10⁻⁵", "3.0×10⁴⁰⁰"]
