"""Writing one split of a dataset. Everything that can be refused is refused before a worker starts."""

import re
from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from tqdm import tqdm

from docsynth.dataset.manifest import NAME, SPLIT_PATTERN, Manifest, Recipe, Split, Storage
from docsynth.dataset.storage import tar_members, write_files, write_shard
from docsynth.dataset.workers import Made, make_samples
from docsynth.errors import DocsynthError, unknown
from docsynth.files import PARTIAL
from docsynth.generator import Generator
from docsynth.limits import MAX_COUNT
from docsynth.masks import IGNORE_ID, Scheme
from docsynth.page import IGNORE

_DECIDE_THE_BYTES = ("docsynth-kit", "numpy", "opencv-python-headless", "pillow", "uharfbuzz")


def generate(
    generator: Generator,
    out: str | Path,
    count: int,
    *,
    storage: Storage = "shards",
    shard_size: int = 1000,
    workers: int | None = None,
    progress: bool = False,
) -> Split:
    """Write a generator's first `count` samples as its split of the dataset in `out`.

    The bytes do not depend on `workers`, which is every core by default. A split that is already there,
    whole and made the same way, is left as it is.
    """
    _check(generator.split, count, storage, shard_size, workers)
    folder, name, profile = Path(out).expanduser(), generator.split, generator.profile
    split = Split(
        profile=profile.name,
        seed=generator.seed,
        count=count,
        storage=storage,
        shard_size=shard_size,
        settings=profile.settings(),
        assets=generator.assets.fingerprints(),
        versions={package: version(package) for package in _DECIDE_THE_BYTES},
    )
    try:
        manifest = _open_for(folder, profile.scheme, name, split)
        if (earlier := manifest.splits.get(name)) and _is_whole(folder, name, earlier):
            return earlier
        folder.mkdir(parents=True, exist_ok=True)
        _record(folder, manifest, name, split)  # an unfinished split is ours to write again
        for left_over in (
            *folder.glob(f".{name}-{'[0-9]' * 6}.tar.*{PARTIAL}"),
            *folder.glob(f"{name}/.*{PARTIAL}"),
        ):
            left_over.unlink()
        _write(generator, folder, split, workers, progress)
        _record(folder, Manifest.read(folder), name, split)
    except OSError as error:
        raise DocsynthError(f"cannot write to {folder}: {error.strerror or error}") from None
    return split


def _check(split: str, count: int, storage: str, shard_size: int, workers: int | None) -> None:
    if not re.fullmatch(SPLIT_PATTERN, split):
        raise DocsynthError(f"split {split!r}: use up to 64 letters, digits, hyphens and underscores")
    if storage not in get_args(Storage):
        raise unknown("format", storage, get_args(Storage))
    if not 1 <= count <= MAX_COUNT:
        raise DocsynthError(f"the count must be from 1 to {MAX_COUNT:,}, not {count}")
    for what, number in (("shard size", shard_size), ("number of workers", workers)):
        if number is not None and number < 1:
            raise DocsynthError(f"the {what} must be 1 or more, not {number}")


def _open_for(folder: Path, scheme: Scheme, name: str, split: Split) -> Manifest:
    """The folder's manifest, or a new one, if writing this split there would overwrite nothing."""
    if not (folder / NAME).exists():
        if others := sorted(p.name for p in folder.glob("*") if not p.name.startswith(".")):
            raise DocsynthError(f"{folder} holds other data, such as {others[0]}; choose an empty folder")
        classes = dict(enumerate(scheme.layers[0].classes)) | {IGNORE_ID: IGNORE}
        return Manifest(generator="docsynth", classes=classes, scheme=scheme)
    manifest = Manifest.read(folder)
    if earlier := manifest.splits.get(name):
        if difference := _difference(earlier, split):
            raise DocsynthError(
                f"{folder} already holds a split {name!r} with {difference}; choose another folder or split"
            )
    elif manifest.scheme != scheme:
        raise DocsynthError(
            f"{folder} holds a dataset with other mask classes or settings; choose another folder"
        )
    elif clash := [
        p.name for p in folder.iterdir() if re.fullmatch(rf"{name}(-\d{{6}}\.tar)?", p.name, re.I)
    ]:
        raise DocsynthError(f"{folder} already holds {clash[0]}; choose another folder or split")
    return manifest


def _difference(earlier: Split, new: Split) -> str | None:
    for field in Recipe.model_fields:
        was, now = getattr(earlier, field), getattr(new, field)
        if was != now and isinstance(was, dict):
            key = min(key for key in was | now if was.get(key) != now.get(key))
            return f"other {field} ({key})"
        if was != now:
            return f"{field.replace('_', ' ')} {was}, not {now}"
    return None


def _is_whole(folder: Path, name: str, split: Split) -> bool:
    if split.storage == "folder":
        files = [
            folder / name / f"{index:09d}.{field}" for index in range(split.count) for field in split.fields
        ]
    else:
        files = [folder / part.name for part in split.parts]
    there = split.complete and all(file.is_file() for file in files)
    return there and sum(file.stat().st_size for file in files) == sum(part.bytes for part in split.parts)


def _record(folder: Path, manifest: Manifest, name: str, split: Split) -> None:
    manifest.splits = dict(sorted((manifest.splits | {name: split}).items()))
    manifest.write(folder)


def _write(generator: Generator, folder: Path, split: Split, workers: int | None, progress: bool) -> None:
    """Write the samples, and note in `split` what they came to."""
    labels: Counter[str] = Counter()

    def tallied(samples: Iterator[Made[Any]]) -> Iterator[Any]:
        for made in samples:
            labels.update(made.labels)
            split.fields, split.skipped_words = made.fields, split.skipped_words + made.skipped_words
            bar.update()
            yield made.packed

    pack = tar_members if split.storage == "shards" else _unpacked
    with tqdm(total=split.count, unit="page", disable=not progress, smoothing=0.02, mininterval=0.5) as bar:
        samples = tallied(make_samples(generator, split.count, workers, pack))
        for number in range(-(-split.count // split.shard_size)):
            name, own = f"{generator.split}-{number:06d}", islice(samples, split.shard_size)
            if split.storage == "shards":
                split.parts.append(write_shard(folder / f"{name}.tar", own))
            else:
                split.parts.append(write_files(folder / generator.split, name, own))
        next(samples, None)  # lets the workers end in good order
    split.labels, split.complete = dict(sorted(labels.items())), True


def _unpacked(key: str, files: dict[str, bytes]) -> Any:
    return key, files
