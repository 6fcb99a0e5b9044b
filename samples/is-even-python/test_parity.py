from parity import is_even


def test_is_even():
    assert is_even(2)
    assert not is_even(3)
