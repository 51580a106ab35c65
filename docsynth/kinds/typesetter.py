"""What a slide's composer and a book's compositor have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from docsynth.assets import Assets
from docsynth.assets.pictures import PictureFile
from docsynth.assets.text.language import Language
from docsynth.assets.text.unicode import LATIN
from docsynth.geometry import Box, Point
from docsynth.kinds.choices import T
from docsynth.layout.elements import Layout, Span, Style, TextLine
from docsynth.layout.galley import Align, Galley, Hyphenate


@dataclass(frozen=True)
class Typesetter:
    """A page that is being set in one language, which it states in its layout."""

    layout: Layout
    assets: Assets
    language: Language
    rng: Random
    size: float
    """Of the body type, here."""

    def __post_init__(self) -> None:
        if not self.layout.language:  # else this one only sets a part of the page
            self.layout.language = self.language.tag
            self.layout.script = self.language.script
            self.layout.right_to_left = self.language.right_to_left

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
        """A page of a work that has one of these lengths."""
        return self.rng.randint(1, self.pick(lengths))

    def photo(self, own: bool = False) -> PictureFile:
        """A bundled photograph, or one of the user's `own` pictures."""
        return self.pick(self.assets.pictures if own else self.assets.photos)

    # Words

    @property
    def verbatim(self) -> bool:
        """Whether the text keeps its own case, spelling and punctuation, as a user's does."""
        return self.language.verbatim

    @property
    def takes_latin(self) -> bool:
        """Whether words of ours may be added: the text is bundled, and its faces have Latin letters."""
        return self.language.script == LATIN and not self.verbatim

    def text(self, what: str) -> str:
        """An entry of one of the language's lists."""
        return self.language.make(self.rng, what)

    def capitalised_text(self, what: str) -> str:
        """The same with a capital."""
        return self.language.capitalise(self.text(what))

    def words(self, count: int) -> list[str]:
        """About this many words of running text."""
        return self.language.words(self.rng, count)

    def galley(self, *spans: Span, hyphenate: Hyphenate | None = None) -> Galley:
        """Text in the page's language, ready to be broken into lines."""
        galley = Galley(spans, hyphenate, self.language.tag, self.language.script)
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
        return self.language.right_to_left

    @property
    def start_side(self) -> Align:
        """Where the page's lines start. `start` would send one that reads the other way to the other end."""
        return "right" if self.right_to_left else "left"

    def columns(self, box: Box, widths: int | Sequence[float], gap: float = 0) -> list[Box]:
        """Divides a box into so many columns, or columns of these relative widths, in reading order."""
        columns = box.columns(widths, gap)
        return [self.mirrored(column, box) for column in columns] if self.right_to_left else columns

    def cells(self, box: Box, down: int, across: int, gap: float = 0) -> list[Box]:
        """Divides a box into a grid, in reading order."""
        return [cell for row in box.rows(down, gap) for cell in self.columns(row, across, gap)]

    def trim(self, box: Box, start: float = 0, end: float = 0) -> Box:
        """Narrows a box on the sides where lines start and end."""
        return box.trim(left=end, right=start) if self.right_to_left else box.trim(left=start, right=end)

    def point(self, box: Box, along: float, down: float) -> Point:
        """The point at these fractions of a box, from the side where lines start and from the top."""
        return box.point(1 - along if self.right_to_left else along, down)

    def mirrored(self, box: Box, within: Box) -> Box:
        """Where a box stands within another, given its place for text that reads rightwards."""
        if not self.right_to_left:
            return box
        both = within.left + within.right
        return Box(both - box.right, box.top, both - box.left, box.bottom)

    def aligned(self, align: Align) -> Align:
        """The alignment that answers to one for text that reads rightwards."""
        if align == "left":
            return "start"
        return "left" if align == "right" and self.right_to_left else align
