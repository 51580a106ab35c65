"""Tensors on disk, as safetensors: reading them never runs code."""

from collections.abc import Mapping
from pathlib import Path

import safetensors.torch
from torch import Tensor, nn

from docsynth.errors import DocsynthError, trying
from docsynth.files import write_whole


def read_tensors(path: Path) -> dict[str, Tensor]:
    """Reads a safetensors file."""
    with trying(f"read {path}"):
        return decode_tensors(path.read_bytes(), path)


def decode_tensors(data: bytes, path: Path) -> dict[str, Tensor]:
    """The tensors in the bytes of the file at `path`."""
    try:
        return safetensors.torch.load(data)
    except safetensors.SafetensorError:
        raise DocsynthError(f"{path} is damaged, or is not a safetensors file") from None


def write_tensors(path: Path, tensors: Mapping[str, Tensor]) -> None:
    """Writes a safetensors file atomically."""
    write_whole(path, _encode(tensors))


def encode_weights(network: nn.Module) -> bytes:
    """A network's file of weights, with its kernels as float16.

    Vectors stay as they are: they are too small to matter, and a variance can overflow float16.
    """
    weights = network.state_dict()
    return _encode({name: tensor.half() if tensor.ndim > 1 else tensor for name, tensor in weights.items()})


def fetch_pretrained(name: str) -> Path:
    """Downloads the weights of a model on the Hugging Face Hub, unless they are cached, and gives their file.

    Args:
        name: The model's repository, such as `timm/vgg16.tv_in1k`.
    """
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "model.safetensors"))
    except Exception as error:  # the errors of a proxy or of a broken transfer are no OSError
        reason = str(error).strip().partition("\n")[0]
        raise DocsynthError(f"cannot fetch {name} (--no-pretrained does without): {reason}") from None


def _encode(tensors: Mapping[str, Tensor]) -> bytes:
    return safetensors.torch.save({name: tensor.cpu().contiguous() for name, tensor in tensors.items()})
