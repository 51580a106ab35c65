"""What a slide's composer and a book's compositor have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from docsynth.assets import Assets
from docsynth.assets.pictures import PictureFile
from docsynth.assets.text.corpus import Corpus
from docsynth.assets.text.language import Prose, capitalised
from docsynth.assets.text.unicode import is_right_to_left
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import T
from docsynth.layout.elements import Layout, Span, Style, TextLine
from docsynth.layout.typesetting import Align, Galley, Hyphenate

_PASSAGES, _PASSAGE_WORDS = 100, 10  # enough of a corpus to tell which way it reads


@dataclass(frozen=True)
class Typesetter:
    layout: Layout
    assets: Assets
    prose: Prose
    rng: Random
    size: float
    """Of the body type, here."""

    # Drawing lots

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def between(self, ends: tuple[float, float]) -> float:
        return self.rng.uniform(*ends)

    def jitter(self, value: float, give_or_take: float) -> float:
        return self.rng.uniform(value - give_or_take, value + give_or_take)

    def randint(self, ends: tuple[int, int]) -> int:
        return self.rng.randint(*ends)

    def pick(self, options: Sequence[T]) -> T:
        return self.rng.choice(options)

    def page_number(self, lengths: Sequence[int]) -> int:
        """In a work of one of these lengths."""
        return self.rng.randint(1, self.pick(lengths))

    def photo(self, own: bool = False) -> PictureFile:
        return self.pick(self.assets.pictures if own else self.assets.photos)

    # Words

    @property
    def verbatim(self) -> bool:
        """Whether the text is the user's, which keeps its own case, spelling and punctuation."""
        return self.assets.corpus is not None

    def capitalised_text(self, what: str) -> str:
        """An entry of one of the language's lists, with a capital."""
        text = self.text(what)
        return text if self.verbatim else capitalised(text)

    def text(self, what: str) -> str:
        """The same without a capital."""
        return self.prose.make(self.rng, what)

    def words(self, count: int) -> list[str]:
        return self.prose.words(self.rng, count)

    def galley(self, *spans: Span, hyphenate: Hyphenate | None = None) -> Galley:
        galley = Galley(spans, hyphenate)
        self.layout.skipped_words += galley.skipped
        return galley

    def one_line(
        self, text: str, style: Style, left: float, right: float, y: float, align: Align
    ) -> list[TextLine]:
        """As much of a text as goes on one baseline; nothing if not even a word does."""
        line = self.galley((text, style)).take(left, right, y, align, "text")
        return [line] if line else []

    # Reading direction. Layouts are written for text that reads rightwards, and these turn them round.

    @property
    def right_to_left(self) -> bool:
        return self.assets.corpus is not None and _reads_leftwards(self.assets.corpus)

    def columns(self, box: Box, shares: int | Sequence[float], gap: float = 0) -> list[Box]:
        """In reading order."""
        columns = box.columns(shares, gap)
        return [self.mirrored(column, box) for column in columns] if self.right_to_left else columns

    def cells(self, box: Box, down: int, across: int, gap: float = 0) -> list[Box]:
        """A grid, in reading order."""
        return [cell for row in box.rows(down, gap) for cell in self.columns(row, across, gap)]

    def trim(self, box: Box, start: float = 0, end: float = 0) -> Box:
        return box.trim(left=end, right=start) if self.right_to_left else box.trim(left=start, right=end)

    def point(self, box: Box, along: float, down: float) -> Point:
        return box.point(1 - along if self.right_to_left else along, down)

    def mirrored(self, box: Box, within: Box) -> Box:
        if not self.right_to_left:
            return box
        both = within.left + within.right
        return Box(both - box.right, box.top, both - box.left, box.bottom)

    def aligned(self, align: Align) -> Align:
        if align == "left":
            return "start"
        return "left" if align == "right" and self.right_to_left else align


@lru_cache(maxsize=8)
def _reads_leftwards(corpus: Corpus) -> bool:
    rng = Random(0)
    return is_right_to_left(" ".join(w for _ in range(_PASSAGES) for w in corpus.words(rng, _PASSAGE_WORDS)))
