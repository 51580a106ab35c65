"""What a run borrows from its process and gives back: threads, memory, random state and torch's switches."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import joblib
import torch

from docsynth.errors import DocsynthError
from docsynth.parallel.setup import one_thread
from docsynth_models.networks.devices import is_out_of_memory
from docsynth_models.notices import cause, fall_back
from docsynth_models.train.settings import Machine

# Compiling takes one or two minutes, and then saves a third of each step.
_COMPILE_STEPS = 20_000
_COMPILE_SECONDS = 300
_TRITON_CAPABILITY = (7, 0)  # the oldest GPUs that the compiler serves
_CORES_A_WORKER = 4  # on a CPU, one worker keeps up with a network on this many cores
_CORES_FOR_A_GPU = 2  # one launches kernels, and one pins memory
_MOST_WORKERS = 32


@contextmanager
def sharing_cores(machine: Machine, device: torch.device) -> Iterator[int]:
    """Sets the threads of this process for the while, and gives the number of the loader's workers."""
    cores = max(1, joblib.cpu_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    if machine.workers is not None:
        workers = machine.workers
    elif device.type == "cpu":
        workers = (machine.threads or cores) // _CORES_A_WORKER
    else:
        workers = min(_MOST_WORKERS, max(1, cores - _CORES_FOR_A_GPU))
    threads = torch.get_num_threads()
    torch.set_num_threads(machine.threads or max(1, cores - workers))
    try:
        with one_thread():
            yield workers
    finally:
        torch.set_num_threads(threads)


@contextmanager
def own_torch_state(seed: int, device: torch.device) -> Iterator[None]:
    """Seeds torch, and afterwards puts back its random state, cuDNN's switch and the warning filters."""
    gpus = [device] if device.type == "cuda" else []
    benchmark = torch.backends.cudnn.benchmark
    with torch.random.fork_rng(gpus), warnings.catch_warnings():
        torch.default_generator.manual_seed(seed % 2**63)  # torch.manual_seed would seed every GPU
        if gpus:
            torch.cuda.manual_seed(seed % 2**63)
        # The steps before a CUDA graph is captured run uncaptured on purpose.
        warnings.filterwarnings("ignore", "This instance was constructed with capturable=True")
        try:
            yield
        finally:
            torch.backends.cudnn.benchmark = benchmark


@contextmanager
def within_memory() -> Iterator[None]:
    """Turns a lack of GPU memory that nothing could make up for into one line that names the options."""
    try:
        yield
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        advice = "lower --crop or --megapixels, or give --device cpu"
        raise DocsynthError(f"the GPU has too little memory ({cause(error)}); {advice}") from None


def should_compile(machine: Machine, device: torch.device, steps_left: float, seconds_left: float) -> bool:
    """Whether to use `torch.compile`: by default only on a GPU, and if the rest of the budget repays it."""
    if machine.compile is not None:
        return machine.compile
    repays = steps_left >= _COMPILE_STEPS and seconds_left >= _COMPILE_SECONDS
    if not (machine.fast and repays and device.type == "cuda"):
        return False
    able = torch.cuda.get_device_capability(device) >= _TRITON_CAPABILITY and find_spec("triton") is not None
    if not able:
        fall_back("Triton is missing or does not serve this GPU", "training without compiling")
    return able
