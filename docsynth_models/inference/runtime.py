"""Running a model's network: by onnxruntime on the CPU, or by torch on a GPU."""

import shutil
import threading
from collections.abc import Callable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from docsynth.errors import DocsynthError
from docsynth.geometry import Array, Pixels
from docsynth_models.config import GRAPH, ModelConfig
from docsynth_models.notices import announce, cause, fall_back
from docsynth_models.onnx_session import INPUT, start_session

_PROBE = (1, 32, 32, 3)

Predictor = Callable[[Pixels], dict[str, Array]]
"""From N x H x W x 3 images to N x C x H x W probabilities, by the name of each output."""


def load(folder: Path, config: ModelConfig, device: str | None, threads: int) -> Predictor:
    """Loads a model's weights on a device; by default on a GPU if torch has one that works."""
    load_on_cpu = cache(partial(_onnx, folder / GRAPH, config, threads))
    # Importing torch takes seconds, so NVIDIA's driver is looked for first.
    if device == "cpu" or (device is None and not (shutil.which("nvidia-smi") and _has_torch())):
        return load_on_cpu()
    if not _has_torch():
        raise DocsynthError(f"device {device!r} needs torch: in the clone, run pip install '.[train]'")
    try:
        on_gpu = _torch(folder, device)
    except (DocsynthError, ImportError, OSError, RuntimeError) as error:
        problem = f"the model cannot be loaded on the GPU ({cause(error)})"
        if device is not None:
            raise (error if isinstance(error, DocsynthError) else DocsynthError(problem)) from None
        on_cpu = load_on_cpu()  # a damaged model fails here too, and that is then all that is said
        fall_back(problem, "using the CPU")
        return on_cpu
    return _SharedGpu(on_gpu, load_on_cpu) if on_gpu else load_on_cpu()


class _SharedGpu:
    """Lets threads put one page at a time on the GPU. A page that fails there goes to the CPU."""

    def __init__(self, on_gpu: Predictor, load_on_cpu: Callable[[], Predictor]) -> None:
        self._on_gpu = on_gpu
        self._load_on_cpu = load_on_cpu
        self._lock = threading.Lock()
        self._has_failed = False

    def __call__(self, images: Pixels) -> dict[str, Array]:
        with self._lock:
            try:
                return self._on_gpu(images)
            except RuntimeError as error:
                if not self._has_failed:
                    fall_back(f"a page failed on the GPU ({cause(error)})", "using the CPU for such pages")
                self._has_failed = True
            on_cpu = self._load_on_cpu()
        return on_cpu(images)


def _has_torch() -> bool:
    return all(map(find_spec, ("torch", "onnx", "safetensors")))


def _torch(folder: Path, name: str | None) -> Predictor | None:
    """The model on a GPU, or None if none was named and none works."""
    from docsynth_models.networks.devices import device_name, find_device
    from docsynth_models.networks.loading import load_predictor

    device = find_device(name)
    if device.type == "cpu":
        return None
    predictor = load_predictor(folder, str(device))
    announce(f"Segmenting on {device_name(device)}")
    return predictor


def _onnx(path: Path, config: ModelConfig, threads: int) -> Predictor:
    try:
        session = start_session(config.read_checked(path), threads)
    except ValueError as error:
        raise DocsynthError(f"{path} is damaged: {error}") from None
    names = [output.name for output in session.get_outputs()]

    def predict(images: Pixels) -> dict[str, Array]:
        return dict(zip(names, session.run(None, {INPUT: images}), strict=True))

    maps = predict(np.zeros(_PROBE, np.uint8))  # a graph need not state its numbers of classes
    for layer in config.scheme.layers:
        if layer.name not in maps or maps[layer.name].shape[1] != len(layer.classes):
            raise DocsynthError(f"{path} has no output {layer.name!r} with {len(layer.classes)} classes")
    return predict
