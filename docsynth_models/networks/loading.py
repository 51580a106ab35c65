"""Building a network by its name, and loading a trained one."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name

import torch

from docsynth.errors import DocsynthError, unknown
from docsynth.geometry import Array, Pixels
from docsynth.masks import Scheme
from docsynth_models.config import CONFIG, GRAPH, ModelConfig
from docsynth_models.networks.base import Network
from docsynth_models.networks.catalogue import CATALOGUE
from docsynth_models.networks.devices import find_device
from docsynth_models.networks.export import weights_of
from docsynth_models.networks.inference import InferenceModel
from docsynth_models.networks.weights import decode_tensors

NETWORKS: dict[str, type[Network]] = {
    name: resolve_name(f"{__package__}.{place}") for name, place in CATALOGUE.items()
}
"""Every network by its name. A program may add its own."""


def build(name: str, scheme: Scheme) -> Network:
    """Makes an untrained network with a head for each layer of the scheme."""
    if name not in NETWORKS:
        raise unknown("network", name, NETWORKS)
    missing = [module for module in NETWORKS[name].needs if find_spec(module) is None]
    if missing:
        raise DocsynthError(f"{name} needs {missing[0]}: in the clone, run pip install '.[vision]'")
    if NETWORKS[name].region_stride > 1 and not scheme.has_lines_in_first_layer_only:
        raise DocsynthError(f"{name} finds lines in a scheme's first layer only; choose --model slim")
    return NETWORKS[name]([len(layer.classes) for layer in scheme.layers])


def read_network(folder: Path, config: ModelConfig) -> Network:
    """Loads a model's trained network, if its weights are those that `config` was saved with."""
    path = folder / config.weights_name
    with torch.random.fork_rng([]):  # its first weights are not drawn from the caller's stream
        network = build(config.network, config.scheme)
    data = config.read_checked(path)
    try:
        network.load_state_dict(weights_of(data) if path.name == GRAPH else decode_tensors(data, path))
    except RuntimeError:
        raise DocsynthError(
            f"{path} does not fit the network and classes in the {CONFIG} beside it"
        ) from None
    return network


def load_predictor(folder: Path, device: str | None = None) -> Callable[[Pixels], dict[str, Array]]:
    """Loads a model in torch, as a function with the input and outputs of its ONNX graph.

    Args:
        folder: The model's folder, as `model_folder` gives it.
        device: `cpu`, `cuda`, `cuda:N` or `mps`. By default it is a CUDA GPU if one works.

    Returns:
        A function from uint8 N x H x W x 3 images to N x C x H x W probabilities, by each output's name.
    """
    config = ModelConfig.read(folder)
    return InferenceModel(read_network(folder, config), config.scheme).to(find_device(device)).predict
