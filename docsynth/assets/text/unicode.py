"""What Unicode says about text: scripts, directions, and where lines may break.

Latin text needs none of it, so each library is imported when it is first called for.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import compress
from unicodedata import bidirectional

COMMON = "Zyyy"
"""The script of digits, punctuation and symbols."""
HAN = "Hani"
"""With the kana, which share its fonts and its lines."""
GLUE = "\u200b"
"""Ends a word of a script without spaces. The space after it is neither set nor labelled."""

UNSPACED = re.compile(
    "[\u0e00-\u0eff\u0f00-\u109f\u1780-\u17ff\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f"
    "\U00020000-\U0003ffff]"
)
"""Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese."""
JOINED = re.compile("[\u0600-\u0dff\u0f00-\u109f\u1780-\u18af\ufb50-\ufdff\ufe70-\ufefc]")
"""Scripts whose letters join or stack, such as Arabic and Devanagari, and so take no letter-spacing."""
BIDIRECTIONAL = re.compile(
    "[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff"
    "\U0001e800-\U0001efff]"
)
_MERGED = {"Hira": HAN, "Kana": HAN, "Bopo": HAN, "Zinh": COMMON, "Zzzz": COMMON}
_LEFTWARDS = {"R", "AL", "NSM", "WS", "ON", "CS", "ES", "ET"}
"""The bidirectional classes that keep a right-to-left paragraph's direction: all but digits and Latin."""
_STARTS_CHARACTER = bytes(byte & 0xC0 != 0x80 for byte in range(256))  # in UTF-8
_LEVEL = re.compile(r"Level\(\s*(\d+)")


@cache
def script(character: str) -> str:
    """Its ISO 15924 code."""
    from fontTools import unicodedata

    code = str(unicodedata.script(character))
    return HAN if code == COMMON and "\u3000" <= character <= "\u30ff" else _MERGED.get(code, code)


def script_of(text: str) -> str:
    return next((code for code in map(script, text) if code != COMMON), COMMON)


def script_name(code: str) -> str:
    from fontTools import unicodedata

    return str(unicodedata.script_name(code))


def unbreakable(word: str) -> Iterable[str]:
    """A text without spaces, cut wherever a line may break."""
    if not UNSPACED.search(word):
        return (word,)
    from icu4py.breakers import LineBreaker

    return LineBreaker(word, "en")


def is_right_to_left(text: str) -> bool:
    """By most of its letters: a passage of Arabic that happens to open with a Latin word is still Arabic."""
    if not BIDIRECTIONAL.search(text):
        return False
    classes = Counter(map(bidirectional, text))
    return 3 * (classes["R"] + classes["AL"]) >= 2 * classes["L"]  # they omit vowels


def levels(text: str, right_to_left: bool) -> list[int]:
    """Each character's level by the Unicode bidirectional algorithm. Odd levels run leftwards."""
    if not right_to_left and not BIDIRECTIONAL.search(text):
        return [0] * len(text)
    if right_to_left and _LEFTWARDS.issuperset(map(bidirectional, set(text))):
        return [1] * len(text)
    from bidi import get_display  # type: ignore[import-untyped]

    # The library gives its levels, one for each byte, only in this report.
    report = str(get_display(text, base_dir="R" if right_to_left else "L", debug=True))
    of_bytes = _LEVEL.findall(report, report.rindex("levels: ["))
    return list(map(int, compress(of_bytes, text.encode().translate(_STARTS_CHARACTER))))
