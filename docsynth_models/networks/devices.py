"""The one place that chooses a device. A GPU is tried before it is trusted."""

import warnings

import torch

from docsynth.errors import DocsynthError
from docsynth_models.notices import cause, fall_back

# The libraries below torch have errors of their own. cuDNN finds no engine when none has room to work.
_SIGNS_OF_NO_MEMORY = ("out of memory", "ALLOC_FAILED", "ALLOCATION_FAILED", "unable to find an engine")


def find_device(name: str | None) -> torch.device:
    """The named device, or else an error. By default it is a CUDA GPU that works, or else the CPU."""
    if name == "cpu":
        return torch.device("cpu")
    if name is not None:
        return _working(name)
    try:
        return _working("cuda") if _count_gpus() else torch.device("cpu")
    except DocsynthError as error:
        fall_back(str(error), "using the CPU")
        return torch.device("cpu")


def device_name(device: torch.device) -> str:
    """The card's name, `mps` or `cpu`."""
    return torch.cuda.get_device_name(device) if device.type == "cuda" else device.type


def is_out_of_memory(error: BaseException) -> bool:
    """Whether an error says that a GPU is full."""
    has_sign = any(sign in str(error) for sign in _SIGNS_OF_NO_MEMORY)
    return isinstance(error, torch.OutOfMemoryError) or (isinstance(error, RuntimeError) and has_sign)


def _count_gpus() -> int:
    """Those that the driver lists, whether torch can use them or not."""
    with warnings.catch_warnings(record=True, action="always") as complaints:
        count = torch.cuda.device_count()
    if complaints and not count:
        raise DocsynthError(f"torch cannot use the GPU ({cause(Warning(complaints[-1].message))})")
    return count


def _working(name: str) -> torch.device:
    gpus = [f"cuda:{index}" for index in range(_count_gpus())]
    known = ["cpu", "cuda", *gpus] if gpus else ["cpu"]
    if torch.backends.mps.is_available():
        known.append("mps")
    if name not in known:
        raise DocsynthError(f"torch has no device {name!r} here; choose from {', '.join(known)}")
    device = torch.device(name)
    try:
        _probe(device)
    except Exception as error:  # those of CUDA's start have no other base in common
        raise DocsynthError(f"torch cannot use the GPU ({cause(error)})") from None
    return device


def _probe(device: torch.device) -> None:
    """Runs a kernel each of torch, cuDNN and cuBLAS, and waits for them."""
    with warnings.catch_warnings(action="ignore"):  # of a card that is too old, at great length
        ones = torch.ones(8, 8, 8, 8, device=device)
        features = torch.nn.functional.conv2d(ones, ones, padding=2).flatten(1)
        (features @ features.T).sum().item()
