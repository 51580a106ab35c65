"""Tensors on disk, as safetensors: reading them never runs code."""

from collections.abc import Mapping
from pathlib import Path

import safetensors.torch
from torch import Tensor, nn

from docsynth.errors import DocsynthError
from docsynth.files import write_whole


def read_tensors(path: Path) -> dict[str, Tensor]:
    try:
        return safetensors.torch.load(path.read_bytes())
    except OSError as error:
        raise DocsynthError(f"cannot read {path}: {error.strerror}") from None
    except safetensors.SafetensorError:
        raise DocsynthError(f"{path} is damaged, or is not a safetensors file") from None


def fetch_pretrained(name: str) -> Path:
    """The weights of a model on the Hugging Face Hub."""
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(name, "model.safetensors"))
    except Exception as error:  # the errors of a proxy or of a broken transfer are no OSError
        reason = str(error).strip().partition("\n")[0]
        raise DocsynthError(f"cannot fetch {name} (--no-pretrained does without): {reason}") from None


def write_tensors(path: Path, tensors: Mapping[str, Tensor]) -> None:
    write_whole(path, safetensors.torch.save({name: t.cpu().contiguous() for name, t in tensors.items()}))


def save_weights(network: nn.Module, path: Path) -> None:
    """Kernels are stored as float16. Vectors are too small to matter, and a variance can overflow it."""
    write_tensors(path, {name: t.half() if t.ndim > 1 else t for name, t in network.state_dict().items()})


def load_weights(network: nn.Module, path: Path) -> None:
    try:
        network.load_state_dict(read_tensors(path))
    except RuntimeError:
        raise DocsynthError(
            f"{path} does not fit the network and classes in the model.json beside it"
        ) from None
