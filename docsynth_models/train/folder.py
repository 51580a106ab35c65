"""A run's folder. From its first checkpoint on it is a whole model, and holds what resuming needs."""

import json
from pathlib import Path

from torch import Tensor

from docsynth.errors import DocsynthError
from docsynth.files import PARTIAL, read_text, write_whole
from docsynth_models.config import CONFIG, GRAPH, WEIGHTS, ModelConfig
from docsynth_models.networks import build
from docsynth_models.networks.base import Network
from docsynth_models.networks.export import to_onnx
from docsynth_models.networks.predictor import Predictor
from docsynth_models.networks.weights import read_tensors, save_weights, write_tensors
from docsynth_models.train.settings import Settings

FORMAT = 1
SETTINGS, STATE = "run.json", "state.safetensors"


def claim(folder: Path, settings: Settings) -> dict[str, Tensor] | None:
    """Take a new folder, or return the last checkpoint of the same run. Any other folder is refused."""
    asked = {"format": FORMAT, **settings.model_dump(mode="json")}
    try:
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
        write_whole(folder / SETTINGS, json.dumps(asked, indent=2).encode() + b"\n")
    except OSError as error:
        raise DocsynthError(f"cannot write to {folder}: {error.strerror}") from None
    return None


def finished(folder: Path) -> ModelConfig | None:
    config = ModelConfig.read(folder) if (folder / CONFIG).is_file() else None
    return config if config and config.training.get("finished") else None


def save(folder: Path, config: ModelConfig, model: Network, state: dict[str, Tensor]) -> None:
    """The state goes first: the other files can be made again from it."""
    plain = build(config.network, config.scheme)
    plain.load_state_dict(model.state_dict())
    graph = to_onnx(Predictor(plain, config.scheme))
    try:
        write_tensors(folder / STATE, state)
        save_weights(plain, folder / WEIGHTS)
        write_whole(folder / GRAPH, graph)
        config.write(folder)
    except OSError as error:
        raise DocsynthError(f"cannot write to {folder}: {error.strerror}") from None


def _check_same(folder: Path, asked: dict[str, object]) -> None:
    try:
        before = Settings().model_dump(mode="json") | json.loads(read_text(folder / SETTINGS))
    except (ValueError, TypeError):
        raise DocsynthError(f"{folder / SETTINGS} is damaged") from None
    for key, value in asked.items():
        if before.get(key) != value:
            raise DocsynthError(
                f"{folder} holds a run with {key} = {json.dumps(before.get(key))}, not {json.dumps(value)}; "
                f"choose another --out, and add --init {folder} to go on from its weights"
            )
