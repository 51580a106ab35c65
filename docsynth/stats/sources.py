"""Pages to measure, from a profile, a dataset or other tools' labels."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from docsynth.dataset.making import fonts_of
from docsynth.dataset.reading import Dataset, is_dataset
from docsynth.formats import read_labelled
from docsynth.generator import Generator
from docsynth.masks import Scheme
from docsynth.page import Page


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    count: int
    page: Callable[[int], Page]
    scheme: Scheme | None = None
    fonts: Counter[str] = field(default_factory=Counter)
    """Lines in each face; a profile's are known once its pages have been made, and real pages' never."""


def open_sources(given: Generator | str | Path, most: int) -> Iterator[Source]:
    """A dataset gives one for each split. Its first pages are a fair sample, as each is drawn alone."""
    if isinstance(given, Generator):
        yield _generated(given, most)
    elif is_dataset(given):
        splits = Dataset(given).splits
        for name in splits:
            yield _stored(
                Dataset(given, name), name, f"{given}:{name}" if len(splits) > 1 else str(given), most
            )
    else:
        pages = read_labelled(given, most=most)
        yield Source(str(given), len(pages), lambda index: pages[index].labels)


def _generated(generator: Generator, count: int) -> Source:
    def page(index: int) -> Page:
        decision = generator.decide(index)
        layout = generator.lay_out(decision)
        fonts.update(fonts_of(layout))
        return generator.render(layout, decision).page

    fonts: Counter[str] = Counter()
    return Source(generator.profile.name, count, page, generator.profile.scheme, fonts)


def _stored(data: Dataset, split: str, name: str, most: int) -> Source:
    fonts = Counter(data.splits[split].fonts)
    return Source(name, min(most, len(data)), lambda index: data[index].page, data.scheme, fonts)
