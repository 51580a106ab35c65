"""The character and word error rates of whole pages, as plain text has them."""

import re
import unicodedata
from dataclasses import dataclass, replace

from rapidfuzz.distance import Levenshtein

from docsynth.comparing.matching import matched_lines
from docsynth.formats.text import text_of
from docsynth.page import Page

_MARKUP = re.compile(r"^\[(.*)\]$|^ *[#-] ", re.MULTILINE)  # of asides, titles and list items


@dataclass(slots=True)
class TextScores:
    """Sums the edits that turn what was read into the true text."""

    pages: int = 0
    characters: int = 0
    character_edits: int = 0
    words: int = 0
    word_edits: int = 0
    has_readings: bool = False

    def add(self, truth: Page, found: Page | str) -> float:
        """Counts a page if it is transcribed, and returns the fraction of it that is right, or 0."""
        true = _words(text_of(truth))
        if not true:
            return 1.0
        read = _words(found if isinstance(found, str) else text_of(_with_known_text(found, truth)))
        characters = len(" ".join(true))
        edits = Levenshtein.distance(" ".join(true), " ".join(read))
        self.pages += 1
        self.characters += characters
        self.character_edits += edits
        self.words += len(true)
        self.word_edits += Levenshtein.distance(true, read)
        self.has_readings |= bool(read) or isinstance(found, str)
        return max(1 - edits / characters, 0)

    def result(self) -> dict[str, float]:
        """Nothing, unless both sides have a text."""
        if not self.has_readings:
            return {}
        rates = {"CER": self.character_edits / self.characters, "WER": self.word_edits / self.words}
        return rates | {"characters": self.characters, "pages": self.pages}


def _words(text: str) -> list[str]:
    bare = _MARKUP.sub(lambda found: found[1] or "", "\n".join(text.splitlines()))
    return unicodedata.normalize("NFC", bare).split()


def _with_known_text(found: Page, truth: Page) -> Page:
    """The found page without the lines that the true page leaves untranscribed."""
    if all(line.text for line in truth.lines) or not any(line.text for line in found.lines):
        return found
    true_lines, found_lines = truth.lines, found.lines
    unknown = {
        id(found_lines[b]) for a, b in matched_lines(true_lines, found_lines) if not true_lines[a].text
    }
    regions = (replace(r, lines=[line for line in r.lines if id(line) not in unknown]) for r in found.regions)
    return found.with_regions(regions)
