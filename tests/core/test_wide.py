import math
from decimal import Decimal

import pytest
from pytest import approx

from objectives.core.wide import narrow, wide_exp, wide_product


@pytest.mark.parametrize("nats", [-708, -700, -1, 0, 3.5, 699.9, 700, 709.7, -math.inf, math.inf])
def test_exp_is_a_float_wherever_one_holds_it(nats):
    assert isinstance(wide_exp(nats), float)
    assert wide_exp(nats) == approx(math.exp(nats), rel=1e-12, abs=0)


@pytest.mark.parametrize("nats", [710, 800, 200_000, 1e9, -720, -800, -640_000])
def test_exp_past_a_double_has_the_right_power_of_ten(nats):
    mantissa, exponent = f"{wide_exp(nats):.12e}".split("e")
    assert int(exponent) == math.floor(nats / math.log(10))
    assert float(mantissa) == approx(10 ** (nats / math.log(10) % 1))


def test_exp_of_undefined_stays_undefined():
    assert math.isnan(wide_exp(math.nan))


def test_a_product_has_no_binary_noise_and_no_underflow():
    assert wide_product([0.1, 0.4, 0.05]) == Decimal("0.002")
    assert wide_product([1e-300] * 64) == Decimal("1e-19200")
    assert (wide_product([]), wide_product([0.5, 0])) == (1, 0)


@pytest.mark.parametrize(
    ("text", "kind"), [("0", float), ("0.1", float), ("inf", float), ("1e-320", Decimal), ("-1e309", Decimal)]
)
def test_narrowing_never_loses_digits(text, kind):
    value = narrow(Decimal(text))
    assert (type(value), value) == (kind, kind(text))
