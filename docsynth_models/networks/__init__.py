"""The networks, in torch. A new one is a module here and an entry in NETWORKS."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

import torch

from docsynth.errors import DocsynthError, unknown
from docsynth.geometry import Array, Pixels
from docsynth.masks import Scheme
from docsynth_models.config import WEIGHTS, ModelConfig
from docsynth_models.networks.base import Network
from docsynth_models.networks.dhsegment import DhSegment
from docsynth_models.networks.predictor import Predictor
from docsynth_models.networks.slim import Slim
from docsynth_models.networks.stsn import Stsn
from docsynth_models.networks.stsn_variants import MultiUnet, StsnP1, Unet, VggLike
from docsynth_models.networks.weights import load_weights

NETWORKS: dict[str, type[Network]] = {
    "slim": Slim,
    "stsn": Stsn,
    "vgg-like": VggLike,
    "unet": Unet,
    "multi-unet": MultiUnet,
    "stsn-p1": StsnP1,
    "dhsegment": DhSegment,
}


def build(name: str, scheme: Scheme) -> Network:
    """An untrained network with a head for each layer of the scheme."""
    if name not in NETWORKS:
        raise unknown("network", name, NETWORKS)
    if missing := [module for module in NETWORKS[name].needs if find_spec(module) is None]:
        raise DocsynthError(f"{name} needs {missing[0]}: in the clone, run pip install '.[vision]'")
    return NETWORKS[name]([len(layer.classes) for layer in scheme.layers])


def read_predictor(folder: Path) -> Predictor:
    config = ModelConfig.read(folder)
    network = build(config.network, config.scheme)
    load_weights(network, folder / WEIGHTS)
    return Predictor(network, config.scheme)


def load_predictor(folder: Path, device: str | None = None) -> Callable[[Pixels], dict[str, Array]]:
    """A function with the input and outputs of the folder's ONNX graph."""
    return read_predictor(folder).to(find_device(device)).predict


def find_device(name: str | None) -> torch.device:
    """The named device; by default a GPU if there is one."""
    gpus = [f"cuda:{index}" for index in range(torch.cuda.device_count())]
    known = ["cpu", "cuda", *gpus] if gpus else ["cpu"]
    if name is not None and name not in known:
        raise DocsynthError(f"torch has no device {name!r} here; choose from {', '.join(known)}")
    return torch.device(name or ("cuda" if gpus else "cpu"))
