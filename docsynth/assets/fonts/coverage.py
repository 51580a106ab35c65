"""Matching fonts to a text: which families set it, and which are their fallbacks for what they lack."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from string import ascii_letters, digits, punctuation

import numpy as np

from docsynth.assets.fonts.faces import Fallbacks
from docsynth.assets.fonts.families import GROUPS_BY_LOOK, OWN, Family, catalogued_fonts
from docsynth.assets.fonts.marks import decomposed
from docsynth.assets.fonts.shaping import drawable, shape
from docsynth.assets.text.unicode import COMMON, is_invisible, is_mark, script, script_name
from docsynth.errors import DocsynthError
from docsynth.geometry import Array

_ENOUGH = 0.97  # of what the best family draws of a script
_MAIN = 0.1  # a script with this fraction of the letters brings its own families
_TEXT_WEIGHT = 1000  # of a character of the text, against one that any page may need
_RUINOUS = 0.9  # a fraction of words lost that leaves pages with little but numbers
_MOST_NAMED = 20  # characters


def pack(code_points: Sequence[int]) -> str:
    """Where each range of the rising code points starts and ends, as short text."""
    points = np.array(code_points, "<u4")
    return np.setxor1d(points, points + 1).astype("<u4").tobytes().hex()


@dataclass(frozen=True, slots=True)
class Candidate:
    """A family that may be chosen."""

    family: Family
    coverage: str
    """What its regular face draws, from `pack`."""
    look: str
    """The bundled group that it is most like."""

    def has(self, code_points: Array) -> Array:
        """Whether it draws each of these."""
        edges = np.frombuffer(bytes.fromhex(self.coverage), "<u4")
        return np.asarray(np.searchsorted(edges, code_points, "right") % 2, bool)

    def draws_most_of(self, words: Sequence[str]) -> bool:
        """Whether it draws more than half of the characters of these words."""
        return bool(self.has(np.frombuffer("".join(words).encode("utf-32-le"), "<u4")).mean() > 0.5)


@dataclass(frozen=True, slots=True)
class Match:
    """The families that suit a text, each with its fallbacks."""

    families: tuple[Family, ...]
    skipped: tuple[str, ...]
    """What of the text no font draws."""
    unused: tuple[str, ...]
    """Why each of the user's families that has no part in it was left out."""


def match_fonts(own: Sequence[Candidate], text: Sequence[str], rare: Iterable[str] = ()) -> Match:
    """Matches the user's families, or else the bundled ones, to a sample of words.

    `rare` has all the characters of the text that the sample was taken from.
    """
    words = Counter(text)
    in_sample = Counter("".join(words.elements()))
    counts = Counter({c: in_sample[c] for c in (*in_sample, *rare) if not is_invisible(c)})
    letters = Counter({c: count for c, count in counts.items() if count and script(c) != COMMON}) or +counts
    # Pages set numbers, code and formulas whatever the text, which must still outweigh them.
    weights = Counter({c: max(_TEXT_WEIGHT * count, 1) for c, count in counts.items()})
    weights.update(ascii_letters + digits + punctuation)
    candidates = [*own, *_candidates(catalogued_fonts().text)]
    choosable = len(own) or len(candidates)
    codes = sorted(set(map(script, weights)))
    scripts = {code: _Script(code, weights, candidates, choosable) for code in codes}

    main = _main_scripts([scripts[code] for code in sorted(set(map(script, letters)))])
    chosen = sorted({number for one in main for number in one.good(choosable)})
    if not chosen:
        raise _cannot_draw(letters)
    families = tuple(_with_fallbacks(candidates, number, scripts.values()) for number in chosen)
    lacking = Counter({c: weights[c] for one in scripts.values() for c in one.lacking if c in counts})
    skipped = _check_losses(families, words, letters, lacking)
    passed_over = [candidate.family for number, candidate in enumerate(own) if number not in chosen]
    return Match(families, skipped, _why_unused(passed_over, families, main))


def match_hands(text: Sequence[str]) -> tuple[Family, ...]:
    """The bundled hands and typewriters that can write a sample of words, if any."""
    try:
        return match_fonts(_candidates(catalogued_fonts().written), text).families
    except DocsynthError:
        return ()


@cache
def _candidates(families: tuple[Family, ...]) -> list[Candidate]:
    return [Candidate(one, pack(drawable(one.regular)), one.group) for one in families]


class _Script:
    """The characters of one script in the text, and how well each candidate draws them.

    The first `choosable` candidates may set pages. The others are bundled ones beside a user's.
    """

    def __init__(
        self, code: str, weights: Counter[str], candidates: Sequence[Candidate], choosable: int
    ) -> None:
        characters = sorted(character for character in weights if script(character) == code)
        self.code = code
        self._weights = np.array([weights[character] for character in characters])
        self._has = _coverage(candidates, characters)
        self._scores = np.array([row @ self._weights for row in self._has])
        self.best_score = self._scores[:choosable].max()
        # Bundled faces give signs, and scripts that the user's fonts lack, but no single letters to them.
        if code != COMMON and self.best_score >= self._weights.sum() / 2:
            self._has = self._has[:choosable]
        good = self.good(len(self._has))
        self._good = [number for number in good if number < choosable] or good
        self._looks = np.array([GROUPS_BY_LOOK.index(one.look) for one in candidates[: len(self._has)]])
        self._is_bundled = np.array([one.family.group != OWN for one in candidates[: len(self._has)]])
        self._known: dict[tuple[bytes, int], list[int]] = {}
        self.lacking = [characters[place] for place in np.flatnonzero(~self._has.any(0))]

    def good(self, among: int) -> list[int]:
        """Those of the first candidates that draw nearly as much as the best of them."""
        scores = self._scores[:among]
        return np.flatnonzero(scores >= max(_ENOUGH * scores.max(), 1)).tolist()

    def fallbacks(self, number: int) -> list[int]:
        """The candidates that draw what this one does not, and are as like it as can be."""
        missing = ~self._has[number]
        first = []
        lacks_the_script = self._good and self._scores[number] < _ENOUGH * self._scores[self._good[0]]
        if lacks_the_script and self.code != COMMON:
            first = [self._for_whole_script(number)]
            missing &= ~self._has[first[0]]
        key = missing.tobytes(), int(self._looks[number])
        if key not in self._known:
            self._known[key] = self._covering(missing, number)
        return first + self._known[key]

    def _unlikeness(self, number: int) -> Array:
        """How badly each candidate would stand in for this one. A user's own fonts come first."""
        distance = np.abs(self._looks - self._looks[number])
        return np.asarray(np.where(self._is_bundled, distance + len(GROUPS_BY_LOOK), distance))

    def _for_whole_script(self, number: int) -> int:
        unlikeness = self._unlikeness(number)[self._good]
        likest = np.array(self._good)[unlikeness == unlikeness.min()]
        return int(likest[number % len(likest)])  # in turn, so that they all get on pages

    def _covering(self, missing: Array, number: int) -> list[int]:
        unlikeness = self._unlikeness(number)
        found: list[int] = []
        while True:
            gains = self._has[:, missing] @ self._weights[missing]
            if not gains.any():
                return found
            likest = unlikeness == unlikeness[gains > 0].min()
            found.append(int(np.where(likest, gains, 0).argmax()))
            missing = missing & ~self._has[found[-1]]


def _coverage(candidates: Sequence[Candidate], characters: Sequence[str]) -> Array:
    """Whether each candidate draws each character, in one glyph or as a letter and its marks."""
    parts = [decomposed(character) for character in characters]
    most = max(map(len, parts))
    rows = (whole + split.ljust(most, split[0]) for whole, split in zip(characters, parts, strict=True))
    points = np.array([[*map(ord, row)] for row in rows], "<u4").T
    has = np.array([one.has(points) for one in candidates])
    return np.asarray(has[:, 0] | has[:, 1:].all(1))


def _main_scripts(written: Sequence[_Script]) -> list[_Script]:
    drawn = [one for one in written if one.best_score > 0]
    total = sum(one.best_score for one in drawn)
    return [one for one in drawn if one.best_score >= min(_MAIN, 1 / len(drawn)) * total]


def _with_fallbacks(candidates: Sequence[Candidate], number: int, scripts: Iterable[_Script]) -> Family:
    family = candidates[number].family
    others = [(one.code, candidates[other].family) for one in scripts for other in one.fallbacks(number)]
    others.sort(key=lambda pair: pair[1].group != OWN)

    def fallbacks(style: int) -> Fallbacks:
        """Those in the same style, and then the regular ones, which may have more characters."""
        same_style = [(code, other.faces[style]) for code, other in others]
        regular = [(code, other.regular) for code, other in others]
        return tuple(dict.fromkeys(same_style + regular))

    faces = (face.with_fallbacks(fallbacks(style)) for style, face in enumerate(family.faces))
    regular, bold, italic, bold_italic = faces
    return Family(family.name, family.group, regular, bold, italic, bold_italic, family.traits)


def _check_losses(
    families: Sequence[Family], words: Counter[str], letters: Counter[str], lacking: Counter[str]
) -> tuple[str, ...]:
    """Refuses a text of which too little can be drawn, and else names the characters that cannot."""
    kept = [word for word in words if lacking.keys().isdisjoint(word)]
    lost = 1 - sum(words[word] for word in kept) / words.total()
    if lost > _RUINOUS or not any(character in letters for word in kept for character in word):
        raise _cannot_draw(lacking or letters)
    commonest = [letter for letter, _ in letters.most_common() if letter not in lacking][:20]
    if not any(shape(family.regular, letter) for family in families for letter in commonest):
        raise _cannot_draw(letters)
    if not lacking:
        return ()
    amount = f"about {lost:.0%}" if lost >= 0.01 else "under 1%"
    return (f"{amount} of the words, since no font has {_named(lacking, _MOST_NAMED)}",)


def _why_unused(
    passed_over: Sequence[Family], chosen: Sequence[Family], main: Sequence[_Script]
) -> tuple[str, ...]:
    fallbacks = {face for family in chosen for _, face in family.regular.fallbacks}
    names = " or ".join(script_name(one.code) for one in main)
    return tuple(
        f"{family.regular.path} ({family.name}) lacks too many of the text's {names} letters"
        for family in passed_over
        if family.regular not in fallbacks
    )


def _named(characters: Counter[str], most: int) -> str:
    names = []
    for character, _ in characters.most_common(most):
        shown = f"◌{character}" if is_mark(character) else character
        names.append(f"U+{ord(character):04X} {shown}")
    rest = len(characters) - most
    return ", ".join(names) + (f" and {rest:,} more" if rest > 0 else "")


def _cannot_draw(characters: Counter[str]) -> DocsynthError:
    return DocsynthError(
        f"no font can draw the text, which needs {_named(characters, 6)}; "
        "give --fonts that have these, or --text in the script of your fonts"
    )
