"""Which pages of a folder a preview shows, and in what order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from docsynth.comparing.differences import Comparison
from docsynth.comparing.pairing import pair_pages, stored_prediction
from docsynth.errors import DocsynthError, unknown
from docsynth.formats.shapes import resized
from docsynth.io.omissions import Omissions
from docsynth.page import Page
from docsynth.page_set import PageSet
from docsynth.preview.shown import ShownPage

SortKey = Literal["number", "doubt", "differences"]
_UNSCORED = 2.0  # ranks a page without lines after all others


class Choice:
    """The pages of a set that can be shown, in order. With predictions, they are the pages that have one."""

    def __init__(self, pages: PageSet, predictions: str | Path | None, sort: SortKey, omissions: Omissions):
        if sort not in get_args(SortKey):
            raise unknown("sort", sort, get_args(SortKey))
        self._set = pages
        self._omissions = omissions
        self._predicted: _Predictions | None = None
        self.places: Sequence[int] = range(len(pages.pages))
        if predictions is not None:
            self._predicted = _Predictions(pages, predictions, omissions)
            self.places = list(self._predicted.pairs)
        if sort == "doubt":
            self._sort_by_doubt()
        if sort == "differences":
            self._sort_by_differences()

    def read(self, places: Sequence[int]) -> Iterator[ShownPage]:
        """Yields the pages at these places that can be read."""
        for place in places:
            page = self._set.pages[place]
            with self._omissions.skipping():
                shown = ShownPage.read(page, place + 1, self._set.scheme)
                if not page.has_image:
                    self._omissions.count("pages shown on white, as their images were not found")
                yield self._predicted.added_to(shown, place) if self._predicted else shown

    def _sort_by_doubt(self) -> None:
        def score(place: int) -> float:
            page = self._predicted.at(place) if self._predicted else self._set.pages[place].labels
            return _UNSCORED if page.score is None else page.score

        scores = self._sort(score)
        if min(scores, default=1) >= 1:
            raise DocsynthError(f"no line of {self._set.path} has a score; only a model's results have doubt")

    def _sort_by_differences(self) -> None:
        predicted = self._predicted
        if predicted is None:
            raise DocsynthError("only predictions have differences to sort by; give some with --predictions")
        self._sort(lambda place: -predicted.count_differences(place))

    def _sort(self, rank_of: Callable[[int], float]) -> list[float]:
        """Puts the pages in the order of their ranks, and gives those."""
        ranks = {}
        for place in self.places:
            with self._omissions.skipping():
                ranks[place] = rank_of(place)
        self.places = sorted(ranks, key=ranks.__getitem__)
        return list(ranks.values())


class _Predictions:
    """Stored predictions, by the places of their true pages."""

    def __init__(self, truth: PageSet, path: str | Path, omissions: Omissions) -> None:
        unread = Omissions()
        self._truth = truth
        self._stored = PageSet(path, purpose="all", omissions=unread)
        for reason in unread.skipped:
            if reason not in omissions.skipped:  # the two may be one folder
                omissions.skip(reason)
        self.pairs = pair_pages(truth, self._stored)
        if not self.pairs:
            raise DocsynthError(f"{path} has no prediction for any page of {truth.path}")
        omissions.count("pages without a prediction passed over", len(truth.pages) - len(self.pairs))
        self._comparison = Comparison((truth.pages[place].labels for place in self.pairs), truth.scheme)

    def at(self, place: int) -> Page:
        return stored_prediction(self._stored.pages[self.pairs[place]], self._truth.pages[place])

    def count_differences(self, place: int) -> int:
        return len(self._comparison.differences(self._truth.pages[place].page, self.at(place)))

    def added_to(self, shown: ShownPage, place: int) -> ShownPage:
        found = resized(self.at(place), shown.page.width, shown.page.height)
        return replace(shown, prediction=found, differences=self._comparison.differences(shown.page, found))
