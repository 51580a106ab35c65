"""What a run has to do, given what is there. All that can be refused is refused before a file changes."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from docsynth.dataset.manifest import NAME, Manifest, Split
from docsynth.dataset.storage import PartJob
from docsynth.dataset.stores import Store
from docsynth.errors import DocsynthError
from docsynth.masks import Scheme
from docsynth.sample import INK

_LISTED = 100_000  # samples in a folder; a resume takes more on trust, and leaves them to `verify`


@dataclass(frozen=True, slots=True)
class SplitFiles:
    """The files that docsynth has written, or will write, for a split."""

    name: str
    split: Split
    scheme: Scheme

    def found(self, store: Store) -> Iterator[str]:
        yield from filter(self.__contains__, store.names())
        if self.split.storage == "folder":
            yield from filter(self.__contains__, (f"{self.name}/{file}" for file in store.names(self.name)))

    def __contains__(self, path: str) -> bool:
        split = self.split
        if part := re.fullmatch(r"(.+)-([0-9]{6})\.\w+", path):
            return int(part[2]) < split.part_count and path == split.part_name(self.name, int(part[2]))
        sample = re.fullmatch(r"(.+)/([0-9]{9})\.(.+)", path)
        if not sample or split.storage != "folder" or sample[1] != self.name or int(sample[2]) >= split.count:
            return False
        layers = (f"{layer.name}.png" for layer in self.scheme.layers[1:])
        return sample[3] in (split.fields or ("jpg", "png", "json", "mask.png", INK, *layers))


@dataclass(frozen=True, slots=True)
class SplitPlan:
    """What a run will do to one split."""

    manifest: Manifest
    """As it is to be once the run starts."""
    jobs: list[PartJob]
    earlier: SplitFiles | None
    restart: bool
    """Whether the earlier files are to go."""


def plan(store: Store, name: str, wanted: Split, scheme: Scheme, overwrite: bool) -> SplitPlan:
    """Works out what a run must make and remove for this split, or refuses it."""
    names = sorted(store.names())
    manifest = Manifest.read(store.location) if NAME in names else None
    if manifest is None and (others := [entry for entry in names if not entry.startswith(".")]):
        raise DocsynthError(f"{store.location} holds other data, such as {others[0]}; choose an empty folder")
    splits = manifest.splits if manifest else {}
    if manifest and manifest.scheme != scheme and splits.keys() - {name}:
        raise DocsynthError(
            f"{store.location} holds a dataset with other mask classes or settings; choose another folder"
        )
    split = wanted
    earlier = None
    restart = False
    if manifest and name in splits:
        earlier = SplitFiles(name, splits[name], manifest.scheme)
        obstacle = _obstacle(earlier, wanted, scheme)
        if obstacle and not overwrite:
            raise DocsynthError(
                f"{store.location} already holds a split {name!r} with {obstacle}; "
                "choose another folder or split, or replace it with --overwrite"
            )
        restart = overwrite and (bool(obstacle) or earlier.split.complete)  # a killed run is carried on
        if not restart:
            split = earlier.split.model_copy(update={"count": wanted.count})
    files = SplitFiles(name, split, scheme)
    clashes: Iterable[str] = ()
    if earlier is None:
        pattern = re.compile(rf"{name}(-\d{{6}}\.(tar|sha256))?", re.I)  # some file systems ignore case
        clashes = filter(pattern.fullmatch, (*names, *splits))
    elif restart or split.count > earlier.split.count:
        clashes = (path for path in files.found(store) if path not in earlier)
    for clash in clashes:
        raise DocsynthError(f"{store.location} already holds {clash}; choose another folder or split")
    split.complete = split.adds_up
    classes = scheme.layer().names_by_id
    manifest = Manifest(generator="docsynth", classes=classes, scheme=scheme, splits=splits | {name: split})
    return SplitPlan(manifest, jobs(name, split, _lost(store, files)), earlier, restart)


def jobs(name: str, split: Split, lost: set[int]) -> list[PartJob]:
    """The parts that are yet to be made, are too short, or have these numbers."""
    made = {part.number: part for part in split.parts}
    return [
        PartJob(split.part_name(name, number), split.indices(number), made.get(number))
        for number in range(split.part_count)
        if number in lost or number not in made or made[number].count != len(split.indices(number))
    ]


def _obstacle(earlier: SplitFiles, wanted: Split, scheme: Scheme) -> str | None:
    """Why a split cannot be carried on."""
    split = earlier.split
    made = max((part.number * split.shard_size + part.count for part in split.parts), default=0)
    if difference := split.difference(wanted):
        return difference
    if earlier.scheme != scheme:
        return "other mask classes"
    return f"{made:,} pages, not {wanted.count:,}" if made > wanted.count else None


def _lost(store: Store, files: SplitFiles) -> set[int]:
    """Finished parts that are seen to be missing or cut without reading them."""
    split = files.split
    sizes = store.sizes()
    lost = {part.number for part in split.parts if sizes.get(part.name) != part.bytes}
    if split.storage == "folder" and 0 < sum(part.count for part in split.parts) <= _LISTED:
        indices = (int(path.partition("/")[2][:9]) for path in files.found(store) if "/" in path)
        there = Counter(index // split.shard_size for index in indices)
        lost |= {part.number for part in split.parts if there[part.number] < part.count * len(split.fields)}
    return lost
