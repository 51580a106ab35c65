"""Running a model's network: by onnxruntime on the CPU, or by torch on a GPU."""

import os
import shutil
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import joblib

from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Pixels
from docsynth_models.config import GRAPH, ModelConfig

_FATAL_ONLY = 4  # errors come as exceptions, and are told once

Predictor = Callable[[Pixels], dict[str, Array]]
"""From N x H x W x 3 images to N x C x H x W probabilities, by the name of each output."""


def load(folder: Path, config: ModelConfig, device: str | None, threads: int) -> Predictor:
    if device == "cpu" or (device is None and not _torch_has_gpu()):
        return _onnx(folder / GRAPH, config, threads)
    if not _has_torch():
        raise DocsynthError(f"device {device!r} needs torch: in the clone, run pip install '.[train]'")
    from docsynth_models.networks import load_predictor

    return load_predictor(folder, device)


def _has_torch() -> bool:
    return all(map(find_spec, ("torch", "safetensors")))


def _torch_has_gpu() -> bool:
    """Importing torch takes seconds, so first see whether NVIDIA's driver is there at all."""
    if not (shutil.which("nvidia-smi") and _has_torch()):
        return False
    import torch

    return torch.cuda.is_available()


def start_session(graph: bytes, threads: int) -> Any:
    """An onnxruntime session on the CPU; 0 threads means all."""
    if find_spec("onnxruntime") is None:
        raise DocsynthError("models need onnxruntime: run pip install onnxruntime, or use Python 3.14")
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports to Microsoft, from its import on
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads or joblib.cpu_count()  # its own count ignores a container's limit
    options.enable_mem_pattern = False  # a pattern is kept for every size of page, and pages all differ
    options.log_severity_level = _FATAL_ONLY
    try:
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors have no other base in common
        raise ValueError(error) from None


def _onnx(path: Path, config: ModelConfig, threads: int) -> Predictor:
    if not path.is_file():
        raise DocsynthError(f"{path.parent} is not a whole model: it has no {GRAPH}")
    try:
        session = start_session(path.read_bytes(), threads)
    except (OSError, ValueError) as error:
        raise DocsynthError(f"{path} is damaged: {error}") from None
    channels = {output.name: output.shape[1:2] for output in session.get_outputs()}
    for layer in config.scheme.layers:
        count = channels.get(layer.name, [0])
        if count and isinstance(count[0], int) and count[0] != len(layer.classes):
            raise DocsynthError(f"{path} has no output {layer.name!r} with {len(layer.classes)} classes")
    return lambda images: dict(zip(channels, session.run(None, {"image": images}), strict=True))
