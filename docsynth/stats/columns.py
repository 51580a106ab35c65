"""The pages of one column of the table, from a profile, a dataset or other tools' labels."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from docsynth.dataset.making import fonts_of
from docsynth.dataset.reading import Dataset
from docsynth.generator import Generator
from docsynth.io.omissions import Omissions
from docsynth.masks import Scheme
from docsynth.page import Page
from docsynth.page_set import PageSet


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    count: int
    page: Callable[[int], Page]
    scheme: Scheme | None = None
    fonts: Counter[str] = field(default_factory=Counter)
    """Lines in each face; a profile's are known once its pages have been made, and real pages' never."""


def open_columns(given: Generator | str | Path, most: int, omissions: Omissions) -> Iterator[Column]:
    """Yields one column, or one for each split of a dataset, whose first pages are a fair sample."""
    if isinstance(given, Generator):
        yield _generated(given, most)
        return
    pages = PageSet(given, most=most, omissions=omissions)
    if pages.real:
        yield Column(str(given), len(pages.real), lambda index: pages.real[index].labels)
    for split in pages.splits:
        name = f"{given}:{split}" if len(pages.splits) > 1 else str(given)
        yield _stored(Dataset(given, split), split, name, most)


def _generated(generator: Generator, count: int) -> Column:
    def page(index: int) -> Page:
        decision = generator.decide(index)
        layout = generator.lay_out(decision)
        fonts.update(fonts_of(layout))
        return generator.render(layout, decision).page

    fonts: Counter[str] = Counter()
    return Column(generator.profile.name, count, page, generator.profile.scheme, fonts)


def _stored(data: Dataset, split: str, name: str, most: int) -> Column:
    fonts = Counter(data.splits[split].fonts)
    return Column(name, min(most, len(data)), lambda index: data[index].page, data.scheme, fonts)
