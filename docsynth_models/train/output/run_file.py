"""run.json: what a run was asked to do, and on which data."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from docsynth.errors import DocsynthError, trying
from docsynth.files import read_text, write_whole
from docsynth.io.versioned import read_versioned
from docsynth_models.train.settings import Settings

FORMAT = 3
NAME = "run.json"


@dataclass(frozen=True)
class RunFile:
    """The contents of run.json."""

    settings: Settings
    fingerprints: dict[str, str] | None
    """A hash of each input. Formats 1 and 2 have none."""

    @staticmethod
    def read(folder: Path) -> "RunFile":
        """Reads the run.json in a folder, of this format or an earlier one."""
        path = folder / NAME
        stored = read_versioned(read_text(path), path, FORMAT)
        format = stored.pop("format")
        try:
            fingerprints = dict(stored.pop("fingerprints")) if format >= 3 else None
            return RunFile(
                Settings.model_validate(_of_format_1(stored) if format == 1 else stored), fingerprints
            )
        except (ValueError, TypeError, KeyError):
            raise DocsynthError(f"{path} is damaged, or was not written by docsynth") from None

    def write(self, folder: Path) -> None:
        stored = {
            "format": FORMAT,
            **self.settings.model_dump(mode="json"),
            "fingerprints": self.fingerprints,
        }
        with trying(f"write to {folder}"):
            write_whole(folder / NAME, json.dumps(stored, indent=2).encode() + b"\n")


def _of_format_1(stored: dict[str, Any]) -> dict[str, Any]:
    """Migrates settings of format 1, which has the same labels beside each path."""
    migrated = dict(stored)

    def path_of(place: Any) -> Any:
        if not isinstance(place, dict):
            return place
        migrated["labels"] = place["labels"]
        return place["path"]

    migrated["data"] = [path_of(place) for place in stored["data"]]
    migrated["validation"] = path_of(stored["validation"])
    return migrated
