"""No test tries the largest numeral itself: mutagram shows it."""

import pytest
from roman import value


@pytest.mark.parametrize(("numeral", "number"), [("III", 3), ("iv", 4), ("MCMXC", 1990)])
def test_value(numeral, number):
    assert value(numeral) == number


@pytest.mark.parametrize("numeral", ["A", "MMMM"])
def test_refusal(numeral):
    with pytest.raises(ValueError, match=numeral):
        value(numeral)
