"""manifest.json: what a dataset holds and how it was made."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from docsynth.errors import DocsynthError
from docsynth.files import read_text, write_whole
from docsynth.masks import Scheme

FORMAT = 1
NAME = "manifest.json"
SPLIT_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9_-]{0,63}$"
Storage = Literal["shards", "folder"]


class Part(BaseModel):
    """A shard; or, in a folder, as many samples as a shard would hold."""

    name: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+(\.tar)?$")]
    count: int
    bytes: int
    sha256: str
    """Of the shard, or of the samples' files one after another in the order of their names."""


class Recipe(BaseModel):
    """All that decides the bytes of a split."""

    profile: str
    seed: int
    count: int
    storage: Storage
    shard_size: int
    settings: dict[str, Any]
    assets: dict[str, str]
    """A hash of each kind of asset that the user brought."""
    versions: dict[str, str]


class Split(Recipe):
    complete: bool = False
    fields: list[Annotated[str, Field(pattern=r"^[a-z0-9_-]+(\.png)?$")]] = []
    """What follows `KEY.` in the names of a sample's files."""
    labels: dict[str, int] = {}
    """How many lines have each label."""
    skipped_words: int = 0
    """Words that were left out because their font lacked a character."""
    parts: list[Part] = []

    @model_validator(mode="after")
    def _parts_add_up(self) -> Self:
        """Readers find a sample by its index, so an edited count would give the wrong one."""
        if self.complete:
            starts = range(0, self.count, self.shard_size)
            expected = (min(self.shard_size, self.count - start) for start in starts)
            if any(part.count != count for part, count in zip(self.parts, expected, strict=True)):
                raise ValueError("the parts do not add up to the count")
        return self


class Manifest(BaseModel):
    format: int = FORMAT
    generator: Literal["docsynth"]
    classes: dict[int, str]
    """The ids of `KEY.mask.png`. The scheme has those of every layer."""
    scheme: Scheme
    splits: dict[Annotated[str, Field(pattern=SPLIT_PATTERN)], Split] = {}

    @staticmethod
    def read(folder: Path) -> "Manifest":
        path = folder / NAME
        if not path.is_file():
            raise DocsynthError(f"{folder} is not a docsynth dataset: it has no {NAME}")
        try:
            data = json.loads(read_text(path))
            ours = isinstance(data, dict) and data.get("generator") == "docsynth"
            if ours and isinstance(data.get("format"), int) and data["format"] > FORMAT:
                raise DocsynthError(f"{path} has format {data['format']}, which needs a newer docsynth")
            return Manifest.model_validate(data)
        except (json.JSONDecodeError, ValidationError):
            raise DocsynthError(f"{path} is damaged, or was not written by docsynth") from None

    def write(self, folder: Path) -> None:
        write_whole(folder / NAME, self.model_dump_json(indent=1).encode())
