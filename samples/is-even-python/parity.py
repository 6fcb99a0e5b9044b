def is_even(num: int) -> bool:
    return num % 2 == 0
