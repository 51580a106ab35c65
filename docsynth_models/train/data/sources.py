"""Where pages come from: the generator, a docsynth dataset, or a user's own labelled pages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from docsynth import limits
from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage, NoPagesError, Renaming
from docsynth.formats.common.inventory import Inventory
from docsynth.generator import Generator
from docsynth.io.omissions import Omissions
from docsynth.io.pages import LabelledRef
from docsynth.io.splits import VALIDATION_SPLITS
from docsynth.masks import Scheme
from docsynth.page_set import PageSet
from docsynth.randomness import stream
from docsynth.sample import Sample
from docsynth_models.train.data.bare_scans import bare_scans, spread
from docsynth_models.train.settings import Settings

_HELD_OUT_FRACTION = 0.1
_MOST_HELD_OUT = 64
_FEWEST_TO_COMPARE = 5  # from this many pages one is held out, to compare a tuned model with the old
_BLOCK = 1000  # shuffling goes block by block, so that a reader has few shards open at a time


@dataclass(frozen=True)
class Generated:
    """What generated pages say of themselves."""

    scheme: Scheme
    kinds: frozenset[str] = frozenset()
    """The `kind` of each profile that made them."""


@dataclass(frozen=True)
class PageSource:
    """Some pages of a profile, of a dataset, or of a user's own."""

    name: str
    pages: Generator | Sequence[LabelledRef]
    indices: Sequence[int]
    """Those of `pages` that belong to it."""
    generated: Generated | None = None
    is_bare: bool = False
    """Whether they are scans without labels."""

    @property
    def is_real(self) -> bool:
        """Whether the labels come from another tool, and may thus be loose or partial."""
        return self.generated is None

    def shuffled(self, key: object, reader: int, readers: int) -> Iterator[Sample | LabelledRef]:
        """Yields one reader's part of every epoch, for ever. No reader is left with nothing."""
        if isinstance(self.pages, Generator):
            random = stream(key, self.name, reader)
            while True:
                yield self.pages[random.choice(self.indices)]
        total = len(self.indices)
        start = total * reader // readers
        stop = max(start + 1, total * (reader + 1) // readers)
        blocks = [self.indices[first : first + _BLOCK] for first in range(0, total, _BLOCK)]
        for epoch in count():
            random = stream(key, self.name, epoch)
            order = []
            for block in random.sample(blocks, len(blocks)):
                order += random.sample(block, len(block))
            for index in order[start:stop]:
                yield self.pages[index]

    def inventory(self) -> Inventory:
        """The sorts of label on its real pages."""
        pages = (self.pages[index] for index in self.indices)
        return frozenset(sort for page in pages if isinstance(page, LabelledPage) for sort in page.inventory)

    def spread(self, most: int) -> list[LabelledRef]:
        """Some of its stored pages, from the first to the last."""
        assert not isinstance(self.pages, Generator)
        return [self.pages[self.indices[place]] for place in spread(len(self.indices), most)]

    def first(self, most: int) -> list[Sample | LabelledRef]:
        """Its first pages."""
        return [self.pages[index] for index in self.indices[:most]]


@dataclass
class Sources:
    """All the pages of a run."""

    training: list[PageSource] = field(default_factory=list)
    """One for each DATA, and then for each profile."""
    validation: list[PageSource] = field(default_factory=list)
    page_sets: dict[str, PageSet] = field(default_factory=dict)
    """What they were read from, by its path."""
    generators: dict[str, Generator] = field(default_factory=dict)
    """By the name or path of their profile."""


def open_sources(settings: Settings, omissions: Omissions) -> Sources:
    """Opens all that the settings name. Real pages that cannot be read are skipped now, before training."""
    _check_counts(settings)
    rename = Renaming(settings.labels)
    paths = [*settings.data, settings.validation] if settings.validation else settings.data
    page_sets = {}
    bare = {}
    for path in dict.fromkeys(map(str, paths)):
        try:
            page_sets[path] = _read(path, rename, omissions)
        except NoPagesError as error:
            bare[path] = _bare(path, settings, error, omissions)
    rename.check()  # each name must occur in one of the sets, though not in all

    pairs = [
        (bare[path], replace(bare[path], indices=())) if path in bare else _divided(page_sets[path], settings)
        for path in map(str, settings.data)
    ]
    generators = {}
    for profile in settings.profile:
        generators[profile] = Generator(profile, settings.seed, settings=settings.profile_settings)
        _tell_of_unusable_assets(generators[profile], omissions)
        unseeded = Generator(profile, split="val", settings=settings.profile_settings)
        pairs.append((endless(profile, generators[profile]), endless(profile, unseeded)))

    if settings.validation:
        validation = [_for_validation(page_sets[str(settings.validation)])]
    else:
        held_out = [source for _, source in pairs if source.indices]
        validation = [source for source in held_out if source.is_real] or held_out  # what the model is for
    return Sources([source for source, _ in pairs], validation, page_sets, generators)


def _check_counts(settings: Settings) -> None:
    total = len(settings.data) + len(settings.profile)
    if not total:
        raise DocsynthError("name the data to train on, or a --profile to generate it from")
    if settings.weights and len(settings.weights) != total:
        raise DocsynthError(f"--weights has {len(settings.weights)} numbers for {total} sources of pages")
    if settings.profile_settings and not settings.profile:
        raise DocsynthError("--set changes a profile, and there is no --profile")


def _read(path: str, rename: Renaming, omissions: Omissions) -> PageSet:
    pages = PageSet(path, labels=rename, purpose="truth", omissions=omissions)
    pages.drop_unreadable(omissions)
    return pages


def _bare(path: str, settings: Settings, no_labels: NoPagesError, omissions: Omissions) -> PageSource:
    """The scans at a path that has no labels. Only a trained model can learn from them."""
    scans = bare_scans(path, omissions)
    if not scans or path == str(settings.validation):
        raise no_labels
    if settings.init is None:
        raise NoPagesError(f"{no_labels}. To adapt a model to scans without labels, name it with --init")
    return PageSource(path, scans, range(len(scans)), is_bare=True)


def _tell_of_unusable_assets(generator: Generator, omissions: Omissions) -> None:
    """As in `docsynth generate`, these are named but are no failure."""
    omissions.count("unusable files among the profile's assets passed over", len(generator.assets.skipped))
    if omissions.on_skip:
        for reason in generator.assets.skipped:
            omissions.on_skip(reason)


def endless(name: str, generator: Generator) -> PageSource:
    """All the pages of a generator."""
    generated = Generated(generator.profile.scheme, frozenset([generator.profile.settings()["kind"]]))
    return PageSource(name, generator, range(limits.MAX_COUNT), generated)


def _divided(pages: PageSet, settings: Settings) -> tuple[PageSource, PageSource]:
    """Pages to train on, and the validation split; if there is none, some can be held out for it."""
    kept_apart = (*VALIDATION_SPLITS, "test")
    training = [index for index, split in enumerate(pages.page_splits) if split not in kept_apart]
    if not training:
        raise DocsynthError(f"{pages.path} has no pages to train on, outside its validation and test splits")
    validation = _validation_split(pages)
    if not (validation or settings.validation):
        least = int(settings.init is not None and len(training) >= _FEWEST_TO_COMPARE)
        held_out = min(_MOST_HELD_OUT, max(least, int(len(training) * _HELD_OUT_FRACTION)))
        validation = stream("hold out").sample(training, held_out)
        training = sorted({*training} - {*validation})
    source = _source(pages)
    return replace(source, indices=training), replace(source, indices=validation)


def _for_validation(pages: PageSet) -> PageSource:
    """The validation split, or else every page."""
    source = _source(pages)
    return replace(source, indices=_validation_split(pages) or source.indices)


def _validation_split(pages: PageSet) -> list[int]:
    return [index for index, split in enumerate(pages.page_splits) if split in VALIDATION_SPLITS]


def _source(pages: PageSet) -> PageSource:
    generated = None
    if pages.dataset is not None:
        kinds = frozenset(str(split.settings.get("kind")) for split in pages.dataset.splits.values())
        generated = Generated(pages.scheme, kinds)
    return PageSource(str(pages.path), pages.pages, range(len(pages.pages)), generated)
