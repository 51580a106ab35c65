"""Roman numerals."""

_PLACES = ((1000, "m??"), (100, "cdm"), (10, "xlc"), (1, "ivx"))
_DIGITS = ("", "0", "00", "000", "01", "1", "10", "100", "1000", "02")  # by index into one, five, ten


def roman(number: int) -> str:
    """A number in small Roman numerals. One that is not from 1 to 3999 is brought into that range."""
    number = (number - 1) % 3999 + 1
    return "".join(signs[int(i)] for unit, signs in _PLACES for i in _DIGITS[number // unit % 10])
