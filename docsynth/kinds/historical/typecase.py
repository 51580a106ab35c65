"""A printer's founts for one book, and how words are spelt and broken in them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random

from docsynth.assets.faces import Face
from docsynth.assets.fonts import Family, Fonts
from docsynth.kinds.historical.decisions import LeafDecision
from docsynth.layout.numerals import roman

BLACKLETTER = ("fraktur", "schwabacher", "textura", "rotunda")
_DISPLAY_ONLY = ("fraktur-fat", "textura-masthead", "textura-english", "didone-display")
_REACHING = "bdhlTgpqyלקأعجकीु国"
_LONG_S = re.compile(r"s(?=[a-zäöüéèê])")
_NUMBER = re.compile(r"\d+")
_STAND_INS = {"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss", "œ": "oe", "æ": "ae", "’": "'", "—": "-", "&": "et"}
_STAND_INS |= {"J": "I", "U": "V", "Y": "I", "j": "i", "w": "vv", "W": "VV", "K": "C", "k": "c", "Z": "S"}
_REPERTOIRE = "".join(map(chr, range(33, 256))) + "œ’—†„“”"

_VOWELS = "aeiouyäöüéèêâîôûæœаеиоуыэюяαεηιουω"
_ONSET = rf"(?:[sſ]ch|[cpt]h|[sſ]t|qu|[bcdfgpt]r|[bcfgp]l|[^\W\d_{_VOWELS}])"
_SYLLABLE = re.compile(rf"[{_VOWELS}][^\W\d_{_VOWELS}]*?(?={_ONSET}[{_VOWELS}])")


@dataclass(frozen=True, slots=True)
class Typecase:
    body: Family
    contrast: Face
    """What sets a word off: italic in roman type, another script in blackletter."""
    bold: Face
    display: tuple[Face, ...]
    blackletter: bool


def choose_typecase(leaf: LeafDecision, fonts: Fonts, rng: Random) -> Typecase:
    script, late = leaf.type.script, leaf.era >= "1800"
    body = rng.choice([f for f in fonts.group(script) if f.name not in _DISPLAY_ONLY] or fonts.text)
    if script in BLACKLETTER:
        others = [
            fonts.pick(rng, group).regular for group in ("fraktur", "textura", "schwabacher", "antiqua")
        ]
        heavy = [f.regular for f in fonts.group("fraktur") if f.name.endswith(("heavy", "fat"))]
        bold = rng.choice(heavy) if heavy and late else others[2] if heavy else body.bold
        contrast, display = rng.choice(others[2:]), [body.regular, bold, *others[:2]]
    else:
        other = fonts.pick(rng, script)
        bold, contrast = body.bold if late else body.regular, body.italic
        display = [body.regular, body.regular, other.regular, bold, body.italic]
    if late:
        display += [fonts.pick(rng, group).bold for group in ("poster", "poster", "poster", "didone")]
    return Typecase(body, contrast, bold, tuple(display), script in BLACKLETTER)


@cache
def reach(face: Face) -> tuple[float, float]:
    """How far a face's letters rise above and drop below the baseline, in ems."""
    faces = face, *(spare for _, spare in face.spares if spare.digest)
    boxes = [box for one in faces for letter in _REACHING if (box := one.ink_box(letter))] or [
        (0, -0.8, 0, 0.2)
    ]
    return max(0.5, *(-box[1] for box in boxes)), max(0.18, *(box[3] for box in boxes))


@cache
def takes_capitals(face: Face) -> bool:
    """Whole words in blackletter capitals are unreadable, and printers avoided them."""
    return bool(face.digest) or not face.path.name.startswith(BLACKLETTER)


def spell(text: str, face: Face, long_s: bool) -> str:
    """Our own text as this fount would have it: with the long s, and without sorts that it lacks."""
    if "1" not in face.characters:
        text = _NUMBER.sub(lambda number: roman(int(number[0])), text)
    text = text.translate(_stand_ins(face))
    return _LONG_S.sub("ſ", text) if "ſ" in face.characters and (long_s or not takes_capitals(face)) else text


@cache
def _stand_ins(face: Face) -> dict[int, str]:
    table = {}
    for character in _REPERTOIRE:
        if character not in face.characters:
            nearest = _STAND_INS.get(character) or unicodedata.normalize("NFD", character)[0]
            table[ord(character)] = "".join(c for c in nearest if c in face.characters)
    return table


def hyphenate(word: str) -> Iterator[tuple[str, str]]:
    """By syllables, as compositors did. Modern patterns know neither Latin nor old spellings."""
    for cut in reversed([syllable.end() for syllable in _SYLLABLE.finditer(word)]):
        if cut >= 2 and sum(map(str.isalpha, word[cut:])) >= 2:
            yield f"{word[:cut]}-", word[cut:]
