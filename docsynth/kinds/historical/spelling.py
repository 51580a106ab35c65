"""How words are spelt in old founts, and how they are broken."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache

from docsynth.assets.fonts.faces import Face
from docsynth.kinds.historical.typecase import is_blackletter
from docsynth.layout.numerals import roman

_LONG_S = re.compile(r"s(?=[a-zäöüéèê])")
_NUMBER = re.compile(r"\d+")
_STAND_INS = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "œ": "oe", "æ": "ae", "’": "'", "—": "-", "&": "et"}
_STAND_INS |= {"J": "I", "U": "V", "Y": "I", "j": "i", "w": "vv", "W": "VV", "K": "C", "k": "c", "Z": "S"}
_REPERTOIRE = "".join(map(chr, range(33, 256))) + "œ’—†„“”"

_VOWELS = "aeiouyäöüéèêâîôûæœаеиоуыэюяαεηιουω"
_ONSET = rf"(?:[sſ]ch|[cpt]h|[sſ]t|qu|[bcdfgpt]r|[bcfgp]l|[^\W\d_{_VOWELS}])"
_SYLLABLE = re.compile(rf"[{_VOWELS}][^\W\d_{_VOWELS}]*?(?={_ONSET}[{_VOWELS}])")


def spell(text: str, face: Face, long_s: bool) -> str:
    """Our own text as this fount would have it: with the long s, and without sorts that it lacks."""
    if "1" not in face.characters:
        text = _NUMBER.sub(lambda number: roman(int(number[0])), text)
    text = text.translate(_stand_ins(face))
    return _LONG_S.sub("ſ", text) if "ſ" in face.characters and (long_s or is_blackletter(face)) else text


@cache
def _stand_ins(face: Face) -> dict[int, str]:
    table = {}
    for character in _REPERTOIRE:
        if character not in face.characters:
            nearest = _STAND_INS.get(character) or unicodedata.normalize("NFD", character)[0]
            table[ord(character)] = "".join(c for c in nearest if c in face.characters)
    return table


def syllables(word: str) -> Iterator[tuple[str, str]]:
    """The ways to break a word, as compositors did: modern patterns know neither Latin nor old spellings."""
    for cut in reversed([syllable.end() for syllable in _SYLLABLE.finditer(word)]):
        if cut >= 2 and sum(map(str.isalpha, word[cut:])) >= 2:
            yield f"{word[:cut]}-", word[cut:]
