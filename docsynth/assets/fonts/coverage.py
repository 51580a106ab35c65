"""Matching fonts to a text: which families set it, and which lend them the characters that they lack."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_letters, digits, punctuation
from unicodedata import category

import numpy as np

from docsynth.assets.fonts.faces import Fallbacks, shape
from docsynth.assets.fonts.families import Family
from docsynth.assets.text.unicode import COMMON, script, script_name
from docsynth.errors import DocsynthError
from docsynth.geometry import Array

_ENOUGH = 0.97  # of what the best family draws of a script
_MAIN = 0.1  # a script with this share of the letters brings its own families
_LENDERS = 3  # for one script, at most
_OWN_WEIGHT = 1000  # of a character of the text, against one that any page may need
_NOTABLE = 0.02  # a share of words lost that the user should hear of at the start
_RUINOUS = 0.9  # and one that leaves pages with little but numbers


def pack(code_points: Sequence[int]) -> str:
    """Where each range of the rising code points starts and ends, as short text."""
    points = np.array(code_points, "<u4")
    return np.setxor1d(points, points + 1).astype("<u4").tobytes().hex()


@dataclass(frozen=True, slots=True)
class Candidate:
    family: Family
    coverage: str
    """Of its regular face, from `pack`."""

    @staticmethod
    def of(family: Family) -> "Candidate":
        return Candidate(family, pack(family.regular.code_points))

    def has(self, code_points: Array) -> Array:
        edges = np.frombuffer(bytes.fromhex(self.coverage), "<u4")
        return np.asarray(np.searchsorted(edges, code_points, "right") % 2, bool)


def choose(
    own: Sequence[Candidate],
    bundled: Sequence[Family],
    text: Sequence[str],
    skipped: list[str],
    unused: list[str],
) -> tuple[Family, ...]:
    """The user's families, or else the bundled ones, that suit these words, each backed by spare faces."""
    words = Counter(text)
    counts = Counter({c: n for c, n in Counter("".join(words.elements())).items() if category(c) != "Cf"})
    letters = Counter({c: n for c, n in counts.items() if script(c) != COMMON}) or counts
    # Pages set numbers, code and formulas whatever the text, which must still outweigh them.
    counts = Counter({c: _OWN_WEIGHT * n for c, n in counts.items()})
    counts.update(ascii_letters + digits + punctuation)
    everyone, pool = [*own, *map(Candidate.of, bundled)], len(own or bundled)
    scripts = {code: _Script(code, counts, everyone, pool) for code in sorted(set(map(script, counts)))}

    written = [scripts[code] for code in sorted(set(map(script, letters)))]
    drawn = [one for one in written if one.scores[:pool].max() > 0]
    total = sum(one.scores[:pool].max() for one in drawn)
    main = [one for one in drawn if one.scores[:pool].max() >= min(_MAIN, 1 / len(drawn)) * total]
    chosen = sorted({number for one in main for number in one.good(pool)})
    if not chosen:
        raise _cannot_draw(letters)
    families = tuple(_backed(everyone, number, list(scripts.values())) for number in chosen)

    lacking = Counter({c: n for one in scripts.values() for c, n in one.lacking.items()})
    whole = [word for word in words if lacking.keys().isdisjoint(word)]
    lost = 1 - sum(words[word] for word in whole) / words.total()
    if lost > _RUINOUS or not any(c in letters for word in whole for c in word):
        raise _cannot_draw(lacking or letters)
    if not any(shape(f.regular, c) for f in families for c, _ in (letters - lacking).most_common(20)):
        raise _cannot_draw(letters)
    if lost >= _NOTABLE:
        skipped.append(f"about {lost:.0%} of the words, since no font has {_named(lacking)}")

    lent = {spare for family in families for _, spare in family.regular.fallbacks}
    names = " or ".join(script_name(one.code) for one in main)
    for family in (own[number].family for number in sorted(set(range(len(own))) - set(chosen))):
        if family.regular not in lent:
            unused.append(
                f"{family.regular.path} ({family.name}) lacks too many of the text's {names} letters"
            )
    return families


class _Script:
    """The characters of one script in the text, and how well each candidate draws them."""

    def __init__(self, code: str, counts: Counter[str], everyone: Sequence[Candidate], pool: int) -> None:
        characters = sorted(c for c in counts if script(c) == code)
        points, weights = (
            np.array(list(map(ord, characters)), "<u4"),
            np.array([counts[c] for c in characters]),
        )
        has = np.array([candidate.has(points) for candidate in everyone])
        self.code, self.scores = code, np.array([row @ weights for row in has])
        # Bundled faces lend signs, and scripts that the user's fonts lack, but no single letters to them.
        ours = code == COMMON or self.scores[:pool].max() < weights.sum() / 2
        has = has if ours else has[:pool]
        self._good = self.good(len(has))
        self._good = [number for number in self._good if number < pool] or self._good
        self._has, self._weights, self._known = has, weights, dict[bytes, list[int]]()
        self.lacking = {c: counts[c] for c, found in zip(characters, has.sum(0), strict=True) if not found}

    def good(self, among: int) -> list[int]:
        scores = self.scores[:among]
        return np.flatnonzero(scores >= max(_ENOUGH * scores.max(), 1)).tolist()

    def lenders(self, number: int) -> list[int]:
        """A few candidates that draw what this one does not."""
        missing, first = ~self._has[number], []
        if self._good and self.scores[number] < _ENOUGH * self.scores[self._good[0]]:
            first = [self._good[number % len(self._good)]]  # in turn, so that they all get on pages
            missing &= ~self._has[first[0]]
        if (key := missing.tobytes()) not in self._known:
            self._known[key] = more = list[int]()
            while len(more) < _LENDERS and (gains := self._has[:, missing] @ self._weights[missing]).any():
                more.append(int(gains.argmax()))
                missing &= ~self._has[more[-1]]
        return first + self._known[key]


def _backed(everyone: Sequence[Candidate], number: int, scripts: Sequence[_Script]) -> Family:
    family = everyone[number].family
    lenders = [(one.code, everyone[other].family) for one in scripts for other in one.lenders(number)]
    lenders.sort(key=lambda pair: pair[1].group != "own")

    def fallbacks(style: int) -> Fallbacks:
        """In the same style where they can be; a bold or italic face may have fewer characters."""
        faces = [(code, other.faces[own]) for own in (style, 0) for code, other in lenders]
        return tuple(dict.fromkeys(faces))

    regular, bold, italic, bold_italic = (f.with_fallbacks(fallbacks(n)) for n, f in enumerate(family.faces))
    return Family(family.name, family.group, regular, bold, italic, bold_italic, family.traits)


def _named(characters: Counter[str]) -> str:
    return ", ".join(f"U+{ord(c):04X} {c}" for c, _ in characters.most_common(6))


def _cannot_draw(characters: Counter[str]) -> DocsynthError:
    return DocsynthError(
        f"no font can draw the text, which needs {_named(characters)}; "
        "give --fonts that have these, or --text in the script of your fonts"
    )
