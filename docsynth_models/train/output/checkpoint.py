"""Checkpoints. From the first one on, a run's folder is a usable model at every instant."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from torch import Tensor

from docsynth.errors import trying
from docsynth.files import sha256, write_whole
from docsynth_models.config import CONFIG, GRAPH, WEIGHTS, ModelConfig
from docsynth_models.networks.base import Network
from docsynth_models.networks.export import to_onnx
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.loading import build
from docsynth_models.networks.weights import encode_weights, read_tensors, write_tensors

STATE = "state.safetensors"


@dataclass(frozen=True)
class Checkpoint:
    """What a run goes on from."""

    state: dict[str, Tensor]
    config: ModelConfig | None
    """None if the run was killed before its first checkpoint was complete."""

    @staticmethod
    def read(folder: Path) -> "Checkpoint":
        config = ModelConfig.read(folder) if (folder / CONFIG).is_file() else None
        return Checkpoint(read_tensors(folder / STATE), config)

    @property
    def is_last(self) -> bool:
        """Whether the run is finished."""
        return self.config is not None and bool(self.config.training.get("finished"))


def save_checkpoint(folder: Path, config: ModelConfig, model: Network, state: dict[str, Tensor]) -> None:
    """Writes the state, and then the model, which can be made again from it."""
    on_cpu = build(config.network, config.scheme)
    on_cpu.load_state_dict(model.state_dict())
    files = {WEIGHTS: encode_weights(on_cpu), GRAPH: to_onnx(InferenceModel(on_cpu, config.scheme))}
    hashes = {name: (hashlib.sha256(data).hexdigest(),) for name, data in files.items()}
    with trying(f"write to {folder}"):
        write_tensors(folder / STATE, state)
        if (folder / CONFIG).is_file():
            _allow(folder, hashes)
        for name, data in files.items():
            write_whole(folder / name, data)
        config.model_copy(update={"sha256": hashes}).write(folder)


def _allow(folder: Path, coming: dict[str, tuple[str]]) -> None:
    """Makes model.json accept the files that are coming as well as those that are there."""
    both: dict[str, tuple[str, ...]] = dict(coming)
    for name, hashes in coming.items():
        if (folder / name).is_file():
            both[name] = (sha256(folder / name), *hashes)
    ModelConfig.read(folder).model_copy(update={"sha256": both}).write(folder)
