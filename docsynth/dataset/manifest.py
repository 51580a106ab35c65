"""manifest.json: what a dataset holds and how it was made. It is all that a run needs to resume."""

from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from docsynth.dataset.stores import store_at
from docsynth.errors import DocsynthError, trying
from docsynth.io.versioned import read_versioned
from docsynth.limits import MAX_SPLIT_NAME
from docsynth.masks import Scheme
from docsynth.page import FORMAT as ANNOTATION_FORMAT

if TYPE_CHECKING:  # a reader need not wait for the generator's imports
    from docsynth.generator import Generator

FORMAT = 1
NAME = "manifest.json"
SPLIT_PATTERN = rf"^[A-Za-z0-9][A-Za-z0-9_-]{{0,{MAX_SPLIT_NAME - 1}}}$"
PART_PATTERN = r"^[A-Za-z0-9_-]+-[0-9]{6}\.(tar|sha256)$"
Storage = Literal["shards", "folder"]
_DECIDE_THE_BYTES = ("docsynth-kit", "numpy", "opencv-python-headless", "pillow", "uharfbuzz")


class Part(BaseModel, frozen=True):
    """A shard; or, in a folder, the list of the hashes of as many samples as a shard would hold."""

    name: Annotated[str, Field(pattern=PART_PATTERN)]
    count: int
    bytes: int
    sha256: str

    @property
    def number(self) -> int:
        return int(self.name.partition(".")[0][-6:])


class Recipe(BaseModel):
    """All that decides the bytes of a split's parts."""

    profile: str
    seed: int
    storage: Storage
    shard_size: Annotated[int, Field(ge=1)]
    settings: dict[str, Any]
    assets: dict[str, str]
    """A hash of each kind of asset that the user brought."""
    versions: dict[str, str]

    @staticmethod
    def of(generator: "Generator", storage: Storage, shard_size: int) -> "Recipe":
        versions = {package: _installed(package) for package in _DECIDE_THE_BYTES}
        return Recipe(
            profile=generator.profile.name,
            seed=generator.seed,
            storage=storage,
            shard_size=shard_size,
            settings=generator.profile.settings(),
            assets=generator.assets.fingerprints(),
            versions=versions | {"annotation format": str(ANNOTATION_FORMAT)},
        )

    def difference(self, other: "Recipe") -> str | None:
        """The first thing that this has and the other has not, such as `seed 0, not 1`."""
        for field in ("versions", *Recipe.model_fields):  # another version may explain any other difference
            ours = getattr(self, field)
            theirs = getattr(other, field)
            if ours != theirs and isinstance(ours, dict):
                key = next(key for key in ours | theirs if ours.get(key) != theirs.get(key))
                if field == "versions":
                    return f"{key} {ours.get(key)}, not {theirs.get(key)}"
                return f"other {field} ({key})"
            if ours != theirs:
                return f"{field.replace('_', ' ')} {ours}, not {theirs}"
        return None


def _installed(package: str) -> str:
    try:
        return version(package)
    except PackageNotFoundError:  # as when opencv-python stands in for the headless build
        return "absent"


class Tally(BaseModel):
    """What some samples came to."""

    fields: list[Annotated[str, Field(pattern=r"^[a-z0-9_-]+(\.png)?$")]] = Field(default_factory=list)
    """What follows `KEY.` in the names of a sample's files."""
    bytes: int = 0
    labels: dict[str, int] = Field(default_factory=dict)
    """How many lines have each label."""
    fonts: dict[str, int] = Field(default_factory=dict)
    """How many lines begin in each face."""
    skipped_words: int = 0
    """Words that were left out because their font lacked a character."""

    def add(self, other: "Tally") -> None:
        self.fields = other.fields or self.fields
        self.bytes += other.bytes
        self.skipped_words += other.skipped_words
        for ours, more in ((self.labels, other.labels), (self.fonts, other.fonts)):
            for name, count in more.items():
                ours[name] = ours.get(name, 0) + count


class Split(Tally, Recipe):
    """One split: how it is made, what it came to, and its parts."""

    count: Annotated[int, Field(ge=1)]
    complete: bool = False
    parts: list[Part] = []
    """Those that are finished, in order."""

    @property
    def part_count(self) -> int:
        return -(-self.count // self.shard_size)

    def indices(self, number: int) -> range:
        """The samples of a part."""
        return range(number * self.shard_size, min((number + 1) * self.shard_size, self.count))

    def part_name(self, split: str, number: int) -> str:
        return f"{split}-{number:06d}.{'tar' if self.storage == 'shards' else 'sha256'}"

    @property
    def adds_up(self) -> bool:
        full = sum(part.count == len(self.indices(part.number)) for part in self.parts)
        return full == len(self.parts) == self.part_count

    @model_validator(mode="after")
    def _parts_fit(self) -> Self:
        """Refuses parts that do not add up: readers find a sample by its index, and would get a wrong one."""
        numbers = [part.number for part in self.parts]
        fit = all(0 < part.count <= len(self.indices(part.number)) for part in self.parts)
        if not fit or numbers != sorted({*numbers}) or (self.complete and not self.adds_up):
            raise ValueError("the parts do not add up to the count")
        return self


class Manifest(BaseModel):
    """The contents of manifest.json."""

    format: int = FORMAT
    generator: Literal["docsynth"]
    classes: dict[int, str]
    """The ids of `KEY.mask.png`. The scheme has those of every layer."""
    scheme: Scheme
    splits: dict[Annotated[str, Field(pattern=SPLIT_PATTERN)], Split] = {}

    @staticmethod
    def read(folder: str | Path) -> "Manifest":
        store = store_at(folder)
        path = store.where(NAME)
        with trying(f"read {path}"):
            try:
                text = store.read(NAME)
            except (FileNotFoundError, NotADirectoryError):
                raise DocsynthError(f"{folder} is not a docsynth dataset: it has no {NAME}") from None
        try:
            return Manifest.model_validate(read_versioned(text, path, FORMAT))
        except ValueError:
            raise DocsynthError(f"{path} is damaged, or was not written by docsynth") from None

    def to_json(self) -> bytes:
        """Serialises it to the same bytes, in whatever order the splits and their parts were made."""
        self.splits = dict(sorted(self.splits.items()))
        for split in self.splits.values():
            split.labels = dict(sorted(split.labels.items()))
            split.fonts = dict(sorted(split.fonts.items()))
        return self.model_dump_json(indent=1).encode()
