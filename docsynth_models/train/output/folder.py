"""Which folders a run may take: an empty one, or its own with the same settings and data."""

import json
from pathlib import Path

from docsynth.errors import DocsynthError, trying
from docsynth.files import PARTIAL
from docsynth.masks import Scheme
from docsynth_models.config import WEIGHTS
from docsynth_models.train.data.fingerprints import fingerprints, newer_than
from docsynth_models.train.data.schemes import same_classes
from docsynth_models.train.data.sources import Sources
from docsynth_models.train.output import run_file
from docsynth_models.train.output.checkpoint import STATE, Checkpoint
from docsynth_models.train.output.run_file import RunFile
from docsynth_models.train.settings import Settings


def last_checkpoint(folder: Path, settings: Settings) -> Checkpoint | None:
    """The checkpoint of this same run, or None if the folder is free. Any other folder is refused."""
    with trying(f"read {folder}"):
        if (folder / STATE).is_file():
            _check_settings(folder, settings)
            return Checkpoint.read(folder)
        if (folder / WEIGHTS).is_file():
            raise DocsynthError(
                f"{folder} holds a model, but no {STATE} to resume from; choose another --out"
            )
        if (folder / run_file.NAME).is_file():
            RunFile.read(folder)  # ours, so the run ended before it had anything to keep
        elif any(not path.name.startswith(".") for path in folder.iterdir()):
            raise DocsynthError(f"{folder} holds other files; choose another --out")
    return None


def claim(
    folder: Path, settings: Settings, sources: Sources, scheme: Scheme, last: Checkpoint | None
) -> None:
    """Records a run's settings and data, or refuses to go on from `last` if the data has changed."""
    current = fingerprints(settings, sources)
    if last:
        recorded = RunFile.read(folder).fingerprints
        if recorded is not None:
            _check_fingerprints(folder, recorded, current)
        if last.config and not same_classes(last.config.scheme, scheme):
            raise _refusal(folder, f"the pages' classes have changed since {folder} began")
        if last.is_last:
            if recorded is None:
                _check_dates(folder, settings, sources)
            return
    RunFile(settings, current).write(folder)
    with trying(f"write to {folder}"):
        for leftover in folder.glob(f".*{PARTIAL}"):  # of a checkpoint that was killed
            leftover.unlink()


def _check_settings(folder: Path, settings: Settings) -> None:
    before = RunFile.read(folder).settings.model_dump(mode="json")
    for key, value in settings.model_dump(mode="json").items():
        if before[key] != value:
            difference = f"{key} = {json.dumps(before[key])}, not {json.dumps(value)}"
            raise _refusal(folder, f"{folder} holds a run with {difference}")


def _check_fingerprints(folder: Path, recorded: dict[str, str], current: dict[str, str]) -> None:
    for name, fingerprint in current.items():
        if recorded.get(name) != fingerprint:
            raise _refusal(folder, f"{name} has changed since {folder} began")


def _check_dates(folder: Path, settings: Settings, sources: Sources) -> None:
    """Refuses data that is newer than a finished run which recorded no hashes.

    An unfinished one is not judged so: copying it changes dates too, and must not keep it from resuming.
    """
    ended = (folder / STATE).stat().st_mtime
    if newer := newer_than(ended, settings, sources):
        raise _refusal(folder, f"{newer} has changed since {folder} ended, to judge by its date")


def _refusal(folder: Path, cause: str) -> DocsynthError:
    return DocsynthError(f"{cause}; choose another --out, and add --init {folder} to go on from its weights")
