"""Fitting a run to the machine: threads, workers, and whether to compile."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec

import cv2
import joblib
import torch

from docsynth_models.train.plan import Plan
from docsynth_models.train.settings import Machine

# Compiling takes one or two minutes, and then saves a third of each step.
_COMPILE_STEPS, _COMPILE_SECONDS = 20_000, 300
_TRITON_CAPABILITY = (7, 0)  # the oldest GPUs that the compiler serves
_MOST_WORKERS = 32


@contextmanager
def sharing_cores(machine: Machine, device: torch.device) -> Iterator[int]:
    """Sets the threads of this process for the while, and gives the number of workers that feed it."""
    cores = max(1, joblib.cpu_count() // int(os.environ.get("LOCAL_WORLD_SIZE", 1)))
    on_cpu = device.type == "cpu"
    spare = (machine.threads or cores) // 4 if on_cpu else min(_MOST_WORKERS, max(1, cores - 2))
    workers = spare if machine.workers is None else machine.workers
    before = torch.get_num_threads(), cv2.getNumThreads()
    torch.set_num_threads(machine.threads or max(1, cores - workers))
    cv2.setNumThreads(1)
    try:
        yield workers
    finally:
        torch.set_num_threads(before[0])
        cv2.setNumThreads(before[1])


def should_compile(machine: Machine, plan: Plan, device: torch.device, steps: int, seconds: float) -> bool:
    """Only on a GPU, and only if what is left of the budget repays it."""
    if machine.compile is not None:
        return machine.compile
    many = plan.steps is None or plan.steps - steps >= _COMPILE_STEPS
    long = plan.seconds is None or plan.seconds - seconds >= _COMPILE_SECONDS
    able = device.type == "cuda" and torch.cuda.get_device_capability(device) >= _TRITON_CAPABILITY
    return machine.fast and many and long and able and find_spec("triton") is not None
