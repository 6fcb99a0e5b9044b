"""Roman numerals."""

LETTERS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
LARGEST = 3999


def value(numeral: str) -> int:
    """A letter before a larger one is subtracted."""
    total = 0
    previous = 0
    for letter in reversed(numeral.upper()):
        if letter not in LETTERS:
            raise ValueError(f"{letter} is not a Roman numeral")
        current = LETTERS[letter]
        if current < previous:
            total -= current
        else:
            total += current
        previous = current
    if total > LARGEST:
        raise ValueError(f"{numeral} is too large")
    return total
