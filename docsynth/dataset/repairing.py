"""Making the damaged parts of a dataset again, from the recipe in its manifest."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from docsynth.dataset.locking import claimed
from docsynth.dataset.manifest import Manifest, Recipe, Split
from docsynth.dataset.plan import jobs
from docsynth.dataset.stores import store_at
from docsynth.dataset.verifying import Fault
from docsynth.dataset.writing import make_and_record, part_maker
from docsynth.errors import DocsynthError, trying
from docsynth.generator import Generator, load_assets
from docsynth.profile import Profile
from docsynth.profile.merge import Setting

_ASSETS = ("fonts", "text", "pictures", "backgrounds")


def repair(
    folder: str | Path,
    faults: Sequence[Fault],
    *,
    code: Sequence[str | Path] = (),
    workers: int | None = None,
    progress: bool = False,
    **assets: Sequence[str | Path],
) -> None:
    """Makes the shards or files again in which `verify` found these `faults`.

    The manifest has only hashes of the user's own files. Give them again: `fonts`, `text`, `pictures`
    and `backgrounds`, and in `code` the Python files that hold a page kind or effects.
    """
    store = store_at(folder)
    with trying(f"write to {store.location}"), claimed(store) as claim:
        manifest = Manifest.read(folder)
        splits = {fault.split: manifest.splits[fault.split] for fault in faults}
        generators = {name: _Recorded(name, split, code, assets) for name, split in splits.items()}
        for name, split in splits.items():
            lost = {fault.part for fault in faults if fault.split == name and fault.part is not None}
            with part_maker(generators[name], split, workers) as make_parts:
                make_and_record(claim, manifest, name, jobs(name, split, lost), make_parts, progress)


class _Recorded(Generator):
    """The generator that made a split."""

    def __init__(
        self, name: str, split: Split, code: Sequence[str | Path], assets: Mapping[str, Sequence[str | Path]]
    ) -> None:
        if lacking := [f"--{kind}" for kind in split.assets if not assets.get(kind)]:
            raise DocsynthError(f"split {name!r} was made with your own files; give {' and '.join(lacking)}")
        settings = {key: _setting(key, value, code) for key, value in split.settings.items()}
        settings |= {f"assets.{k}": Setting(list(assets[k]) if k in split.assets else []) for k in _ASSETS}
        if isinstance(size := split.settings["size"], list):
            settings["size"] = Setting("x".join(map(str, size)))
        self.profile = Profile(split.profile, settings)
        self.seed = split.seed
        self.split = name
        self.assets = load_assets(self.profile)
        if difference := split.difference(Recipe.of(self, split.storage, split.shard_size)):
            raise DocsynthError(f"split {name!r} cannot be made again here: it was made with {difference}")


def _setting(key: str, recorded: Any, code: Sequence[str | Path]) -> Setting:
    """The reverse of `Profile.settings`. Only a Python file that the user names is ever imported."""
    if isinstance(recorded, dict) and recorded.keys() == {"value", "cases"}:
        cases = [(case["when"], case["value"]) for case in recorded["cases"]]
        return Setting(_setting(key, recorded["value"], code).value, cases)
    if (key == "kind" or key.endswith(".use")) and ":" in str(recorded):
        file, _, name = str(recorded).partition(" sha256:")[0].rpartition(":")
        for path in map(Path, code):
            if path.name == file:
                return Setting(f"{path.absolute()}:{name}")
        raise DocsynthError(f"the dataset was made with your own {file}; give it with --code")
    return Setting(recorded)
