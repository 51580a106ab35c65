"""One page of a book, or the two that face each other, for any kind of page that is bound."""

from dataclasses import Field, replace
from random import Random
from typing import Any, ClassVar, Protocol

from docsynth.assets import Assets
from docsynth.layout.elements import Layout
from docsynth.layout.joining import side_by_side

_FIRST_BLANK = 0.7  # of blank pages; more works begin on the right than end on the left


class Bound(Protocol):
    """The decisions of a page that may be shown with the one that faces it."""

    __dataclass_fields__: ClassVar[dict[str, Field[Any]]]

    @property
    def recto(self) -> bool: ...

    @property
    def double_page(self) -> bool: ...

    @property
    def blank_facing(self) -> bool: ...

    def lay_out_leaf(self, aspect: float, assets: Assets, book: Random, rng: Random) -> Layout:
        """One page. What is the same throughout a book, such as its type, is drawn from `book`."""


def lay_out_opening(page: Bound, aspect: float, assets: Assets, rng: Random) -> Layout:
    """The page alone or, if it is a double page on a sheet that is wider than high, both pages."""
    if not (aspect > 1 and page.double_page):
        return page.lay_out_leaf(aspect, assets, rng, rng)
    book = rng.random()

    def leaf(recto: bool) -> Layout:
        return replace(page, recto=recto).lay_out_leaf(aspect / 2, assets, Random(book), rng)

    if not page.blank_facing:
        return side_by_side(leaf(False), leaf(True))
    recto = rng.random() < _FIRST_BLANK
    written = leaf(recto)
    blank = replace(written, ground=[], ink=[], blocks=[], pasted=[], skipped_words=0, asked=[])
    return side_by_side(blank, written) if recto else side_by_side(written, blank)
