"""Generated and real pages behind one face."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from docsynth.dataset.reading import Dataset, is_dataset
from docsynth.errors import DocsynthError
from docsynth.formats import LabelledPage, NoPagesError, Renaming, read_labelled
from docsynth.formats.labels import GRAPHICS, SLIDE_LINES, TEXT_BLOCKS
from docsynth.masks import IGNORE_ID, Scheme, named_scheme
from docsynth.page import IGNORE, Page
from docsynth.render.paint import encode_jpeg
from docsynth.sample import Sample


class Labelled:
    """A dataset that docsynth generated, or the pages of other tools' files."""

    def __init__(
        self, path: str | Path, split: str | None = None, labels: Mapping[str, str] | None = None
    ) -> None:
        self.path = path
        self.pages: Dataset | Sequence[LabelledPage]
        self.real: Sequence[LabelledPage] = ()
        self.splits: dict[str, int] = {}
        """How many pages each has."""
        if is_dataset(path):
            Renaming(labels or {}).check()
            self.pages = dataset = Dataset(path, split)
            self.splits = {name: own.count for name, own in dataset.splits.items()}
        else:
            self.pages = self.real = _read(Path(path).expanduser(), labels)
            if split is not None:
                raise DocsynthError(f"{path} has no splits: it is not a dataset that docsynth generated")

    @cached_property
    def names(self) -> list[str]:
        keys = [f"{name}/{index:09d}" for name, count in self.splits.items() for index in range(count)]
        return keys + [item.name for item in self.real]

    @cached_property
    def split_folders(self) -> tuple[str, ...]:
        """The splits of real pages, if every page lies in the folder of one."""
        splits = dict.fromkeys(item.split for item in self.real)
        return () if "" in splits else tuple(splits)

    @cached_property
    def scheme(self) -> Scheme:
        """A generated dataset's own; else the bundled one that fits the labels, or one made of them."""
        if isinstance(self.pages, Dataset):
            return self.pages.scheme
        return _scheme_for([item.labels for item in self.real], str(self.path))

    def sample(self, index: int) -> Sample:
        """To look at: a real page whose image is missing is shown on white."""
        item = self.pages[index]
        if isinstance(item, Sample):
            return item
        return Sample(item.name, self.scheme, {"jpg": encode_jpeg(item.image_or_blank, 92)}, item.page)


def _read(path: Path, labels: Mapping[str, str] | None) -> Sequence[LabelledPage]:
    if not path.exists():
        raise DocsynthError(f"no such folder or file: {path}")
    try:
        return read_labelled(path, labels)
    except NoPagesError as error:
        raise DocsynthError(f"not a docsynth dataset, and {error}") from None


def _scheme_for(pages: list[Page], name: str) -> Scheme:
    lines = [line for page in pages for line in page.lines]
    regions = {region.label for page in pages for region in page.regions} - {IGNORE}
    if any(line.baseline for line in lines) and not regions.isdisjoint((*TEXT_BLOCKS, *GRAPHICS)):
        return named_scheme("historical-rich")
    labels = {line.label for line in lines}
    if labels and labels | regions <= {*SLIDE_LINES}:
        return named_scheme("slides")
    if len(labels | regions) >= IGNORE_ID:
        raise DocsynthError(f"{name} has more than {IGNORE_ID - 1} classes")
    parts = dict.fromkeys(sorted(regions - labels), "region") | dict.fromkeys(sorted(labels), "line")
    paint = [{"class": n, "part": part, "labels": [n]} for n, part in ({IGNORE: "region"} | parts).items()]
    layer = {"name": "mask", "classes": ["background", *parts], "paint": paint}
    return Scheme.model_validate({"layers": [layer]})
