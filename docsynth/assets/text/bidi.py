"""The Unicode bidirectional algorithm, with its rules for brackets and isolates."""

from unicodedata import bidirectional

from docsynth.assets.text.unicode import BIDIRECTIONAL, compiled

_LEFTWARDS = {"R", "AL", "NSM", "WS", "ON", "CS", "ES", "ET"}
"""The bidirectional classes that keep a right-to-left paragraph's direction: all but digits and Latin."""
_WORDS = r"\p{{Bidi_Class={0}}}(?: *\p{{Bidi_Class={0}}}|\p{{Bidi_Class=NSM}})*"
_STRETCH = "|".join([*map(_WORDS.format, ("L", "R", "AL")), "(?s:.)"])
"""Words of one direction with the spaces between them, which all get one level; or any other character."""


def bidi_levels(text: str, right_to_left: bool) -> list[int]:
    """Each character's embedding level in a paragraph of this direction. Odd levels run leftwards."""
    if not right_to_left and not BIDIRECTIONAL.search(text):
        return [0] * len(text)
    if right_to_left and _LEFTWARDS.issuperset(map(bidirectional, set(text))):
        return [1] * len(text)
    from fpdf.bidi import BidiParagraph
    from fpdf.enums import TextDirection

    # The library is pure Python, so it is given one character for each stretch.
    stretches = compiled(_STRETCH).findall(text)
    firsts = "".join([stretch[0] for stretch in stretches])
    paragraph = BidiParagraph(firsts, TextDirection.RTL if right_to_left else TextDirection.LTR)
    resolved = paragraph.get_characters_with_embedding_level()
    level_at = {character.character_index: character.embedding_level for character in resolved}
    levels: list[int] = []
    level = int(right_to_left)
    for place, stretch in enumerate(stretches):
        level = level_at.get(place, level)  # joiners and embedding controls get none of their own
        levels += [level] * len(stretch)
    return levels
