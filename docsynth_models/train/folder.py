"""A run's folder. From its first checkpoint on it is a whole model, and holds what resuming needs."""

import json
from pathlib import Path
from typing import Any

from torch import Tensor

from docsynth.errors import DocsynthError, trying
from docsynth.files import PARTIAL, read_text, write_whole
from docsynth.masks import Scheme
from docsynth_models.config import CONFIG, GRAPH, WEIGHTS, ModelConfig
from docsynth_models.networks import build
from docsynth_models.networks.base import Network
from docsynth_models.networks.export import to_onnx
from docsynth_models.networks.predictor import Predictor
from docsynth_models.networks.weights import read_tensors, save_weights, write_tensors
from docsynth_models.train.settings import Settings

FORMAT = 2
SETTINGS, STATE = "run.json", "state.safetensors"


def claim(folder: Path, settings: Settings) -> dict[str, Tensor] | None:
    """Take a new folder, or return the last checkpoint of the same run. Any other folder is refused."""
    asked = settings.model_dump(mode="json")
    with trying(f"write to {folder}"):
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / STATE).is_file():
            _check_same(folder, asked)
            return read_tensors(folder / STATE)
        if not (folder / SETTINGS).is_file() and any(path.suffix != PARTIAL for path in folder.iterdir()):
            raise DocsynthError(f"{folder} holds other files; choose another --out")
        if (folder / WEIGHTS).is_file():
            raise DocsynthError(
                f"{folder} holds a model, but no {STATE} to resume from; choose another --out"
            )
        write_whole(folder / SETTINGS, json.dumps({"format": FORMAT, **asked}, indent=2).encode() + b"\n")
    return None


def scheme_so_far(folder: Path) -> Scheme | None:
    """What the run in the folder has been learning, if there is one."""
    begun = (folder / STATE).is_file() and (folder / CONFIG).is_file()
    return ModelConfig.read(folder).scheme if begun else None


def finished(folder: Path) -> ModelConfig | None:
    config = ModelConfig.read(folder) if (folder / CONFIG).is_file() else None
    return config if config and config.training.get("finished") else None


def save(folder: Path, config: ModelConfig, model: Network, state: dict[str, Tensor]) -> None:
    """The state goes first: the other files can be made again from it."""
    plain = build(config.network, config.scheme)
    plain.load_state_dict(model.state_dict())
    graph = to_onnx(Predictor(plain, config.scheme))
    with trying(f"write to {folder}"):
        write_tensors(folder / STATE, state)
        save_weights(plain, folder / WEIGHTS)
        write_whole(folder / GRAPH, graph)
        config.write(folder)


def _read_settings(path: Path) -> Settings:
    try:
        stored: dict[str, Any] = dict(json.loads(read_text(path)))
        format = stored.pop("format", FORMAT)
        if format > FORMAT:
            raise DocsynthError(f"{path} needs a newer docsynth")
        if format == 1:  # it has the same labels beside each path

            def path_of(place: Any) -> Any:
                if isinstance(place, dict):
                    stored["labels"], place = place["labels"], place["path"]
                return place

            stored["data"], stored["validation"] = (
                [*map(path_of, stored["data"])],
                path_of(stored["validation"]),
            )
        return Settings.model_validate(stored)
    except (ValueError, TypeError, KeyError):
        raise DocsynthError(f"{path} is damaged") from None


def _check_same(folder: Path, asked: dict[str, object]) -> None:
    before = _read_settings(folder / SETTINGS).model_dump(mode="json")
    for key, value in asked.items():
        if before[key] != value:
            raise DocsynthError(
                f"{folder} holds a run with {key} = {json.dumps(before[key])}, not {json.dumps(value)}; "
                f"choose another --out, and add --init {folder} to go on from its weights"
            )
