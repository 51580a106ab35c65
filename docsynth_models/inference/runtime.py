"""Running a model's network: by onnxruntime on the CPU, or by torch on a GPU."""

import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Pixels
from docsynth_models.config import GRAPH, ModelConfig
from docsynth_models.onnx_session import start_session

_PROBE = (1, 32, 32, 3)

Predictor = Callable[[Pixels], dict[str, Array]]
"""From N x H x W x 3 images to N x C x H x W probabilities, by the name of each output."""


def load(folder: Path, config: ModelConfig, device: str | None, threads: int) -> Predictor:
    """Loads a model's weights on a device; by default on a GPU if torch has one."""
    if device == "cpu" or (device is None and not _torch_has_gpu()):
        return _onnx(folder / GRAPH, config, threads)
    if not _has_torch():
        raise DocsynthError(f"device {device!r} needs torch: in the clone, run pip install '.[train]'")
    from docsynth_models.networks import load_predictor

    return load_predictor(folder, device)


def _has_torch() -> bool:
    return all(map(find_spec, ("torch", "onnx", "safetensors")))


def _torch_has_gpu() -> bool:
    """Whether torch can use a GPU. Importing it takes seconds, so NVIDIA's driver is looked for first."""
    if not (shutil.which("nvidia-smi") and _has_torch()):
        return False
    import torch

    return torch.cuda.is_available()


def _onnx(path: Path, config: ModelConfig, threads: int) -> Predictor:
    try:
        session = start_session(config.read_checked(path), threads)
    except ValueError as error:
        raise DocsynthError(f"{path} is damaged: {error}") from None
    names = [output.name for output in session.get_outputs()]

    def predict(images: Pixels) -> dict[str, Array]:
        return dict(zip(names, session.run(None, {"image": images}), strict=True))

    maps = predict(np.zeros(_PROBE, np.uint8))  # a graph need not state its numbers of classes
    for layer in config.scheme.layers:
        if layer.name not in maps or maps[layer.name].shape[1] != len(layer.classes):
            raise DocsynthError(f"{path} has no output {layer.name!r} with {len(layer.classes)} classes")
    return predict
