"""The Unicode bidirectional algorithm."""

import re
from itertools import compress
from unicodedata import bidirectional

from docsynth.assets.text.unicode import BIDIRECTIONAL

_LEFTWARDS = {"R", "AL", "NSM", "WS", "ON", "CS", "ES", "ET"}
"""The bidirectional classes that keep a right-to-left paragraph's direction: all but digits and Latin."""
_STARTS_CHARACTER = bytes(byte & 0xC0 != 0x80 for byte in range(256))  # in UTF-8
_LEVEL = re.compile(r"Level\(\s*(\d+)")


def bidi_levels(text: str, right_to_left: bool) -> list[int]:
    """Each character's embedding level in a paragraph of this direction. Odd levels run leftwards."""
    if not right_to_left and not BIDIRECTIONAL.search(text):
        return [0] * len(text)
    if right_to_left and _LEFTWARDS.issuperset(map(bidirectional, set(text))):
        return [1] * len(text)
    from bidi import get_display  # type: ignore[import-untyped]

    # The library gives its levels, one for each byte, only in this report.
    report = str(get_display(text, base_dir="R" if right_to_left else "L", debug=True))
    of_bytes = _LEVEL.findall(report, report.rindex("levels: ["))
    return list(map(int, compress(of_bytes, text.encode().translate(_STARTS_CHARACTER))))
