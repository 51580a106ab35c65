"""Telling whether what a run learns from has changed since it began."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from docsynth.errors import trying
from docsynth.files import sha256, user_path
from docsynth.generator import Generator
from docsynth.page_set import PageSet
from docsynth.profile.classes import names_a_class
from docsynth.profile.sources import bundled_profiles, read_layers
from docsynth_models.config import ModelConfig, bundled_models, model_folder
from docsynth_models.train.data.schemes import is_scheme_file
from docsynth_models.train.data.sources import Sources
from docsynth_models.train.settings import Settings


def fingerprints(settings: Settings, sources: Sources) -> dict[str, str]:
    """A hash of each input of the user's own, under the words that name it in a message.

    What is bundled is left out, so that a run still resumes after docsynth has been upgraded.
    """
    with trying("read the data"):
        hashes = {f"the data in {path}": pages.fingerprint() for path, pages in sources.page_sets.items()}
        for source in (source for source in sources.training if source.is_bare):
            contents = sorted(scan.origin.content() for scan in source.spread(len(source.indices)))
            hashes[f"the data in {source.name}"] = hashlib.sha256(" ".join(contents).encode()).hexdigest()
        for profile, generator in sources.generators.items():
            hashes[f"the profile {profile} or one of its files"] = _of_profile(profile, generator)
        return hashes | {name: sha256(file) for name, file in _other_files(settings).items()}


def newer_than(time: float, settings: Settings, sources: Sources) -> Path | None:
    """Finds a file or folder among the user's inputs that was written after `time`."""
    paths = [path for pages in sources.page_sets.values() for path in _paths_of(pages)]
    paths += _other_files(settings).values()
    paths += [user_path(profile) for profile in settings.profile if profile not in bundled_profiles()]
    for generator in sources.generators.values():
        for assets in generator.profile.asset_paths.values():
            paths += [path for asset in assets for path in (asset, *asset.rglob("*"))]
    return next((path for path in paths if path.exists() and path.stat().st_mtime > time), None)


def _other_files(settings: Settings) -> dict[str, Path]:
    files = {}
    if settings.scheme and is_scheme_file(settings.scheme):
        files[f"the scheme {settings.scheme}"] = user_path(settings.scheme)
    if settings.init and settings.init not in bundled_models():
        folder = model_folder(settings.init)
        files[f"the model {settings.init}"] = folder / ModelConfig.read(folder).weights_name
    return files


def _of_profile(profile: str, generator: Generator) -> str:
    """Hashes the values in the user's TOML files, their Python files and their assets, but no path."""
    bundled = ("defaults", *bundled_profiles())
    layers = [name if name in bundled else dict(_values(table)) for name, table in read_layers(profile)]
    classes = {key: value for key, value in generator.profile.settings().items() if names_a_class(key)}
    described = json.dumps([layers, classes, generator.assets.fingerprints()], sort_keys=True, default=str)
    return hashlib.sha256(described.encode()).hexdigest()


def _values(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yields a profile's values by their dotted keys, apart from those that are paths."""
    for name, value in table.items():
        key = prefix + name
        if isinstance(value, Mapping):
            yield from _values(value, f"{key}.")
        elif not (names_a_class(key) or key.startswith("assets.")):
            yield key, value


def _paths_of(pages: PageSet) -> list[Path]:
    top = user_path(pages.path)
    if pages.dataset is not None:
        return [top / part.name for split in pages.dataset.splits.values() for part in split.parts]
    files = [path for page in pages.real for path in (page.file, page.image_path) if path]
    # A page that was moved in keeps its own date, but changes its folder's.
    folders = {page.file.parent for page in pages.real} if top.is_dir() else ()
    return [*files, *sorted(folders)]
